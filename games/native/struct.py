"""Plain C structures, declared with annotations, that Python and compiled code both work on in place.

Either side reads a number at full width, and wraps or rounds it on writing.
"""

import ctypes
import inspect
from typing import Annotated, Any, Generic, Protocol, TypeVar, get_args, get_origin

I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
U8 = Annotated[int, ctypes.c_uint8]
U16 = Annotated[int, ctypes.c_uint16]
U32 = Annotated[int, ctypes.c_uint32]
U64 = Annotated[int, ctypes.c_uint64]
F32 = Annotated[float, ctypes.c_float]
F64 = Annotated[float, ctypes.c_double]

Item = TypeVar("Item")


class Array(Protocol[Item]):
    """Items held inside a structure: `Annotated[Array[I16], 64]`. Indexes are never negative."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, value: Item, /) -> None: ...


class Span(Array[Item], Generic[Item], Protocol):
    """Items held elsewhere, such as in a NumPy array: `Span[F32]`. `bind` points it at them."""

    data: Any  # a C pointer, which Python can slice
    length: int


class Struct(ctypes.Structure):
    """Base of every structure. Compiled code can call its methods, but not its properties."""


class SpanStruct(Struct):
    """What a `Span` field is made of."""

    def __getitem__(self, index: int) -> Any:
        return self.data[index]

    def __setitem__(self, index: int, value: Any) -> None:
        self.data[index] = value


StructClass = TypeVar("StructClass", bound=type[Struct])

DECLARED: list[type[Struct]] = []


def struct(cls: StructClass) -> StructClass:
    """Lay out a class's annotated fields, in order, after those of its base."""
    hints = inspect.get_annotations(cls).items()
    cls._fields_ = [(name, _c_type(hint, cls, name)) for name, hint in hints]
    DECLARED.append(cls)
    return cls


def bind(span: Any, buffer: Any) -> None:
    """Point a span at a writable buffer of its item type, which then lives as long as the structure."""
    item = span.data._type_
    span.length = memoryview(buffer).nbytes // ctypes.sizeof(item)
    span.data = (item * span.length).from_buffer(buffer)


def _c_type(hint: Any, owner: type, field: str) -> Any:
    """Each array and span gets a class of its own, from which the compiler knows that no two overlap."""
    names = {"__module__": owner.__module__, "__qualname__": f"{owner.__qualname__}.{field}"}
    if get_origin(hint) is Span:
        item = _c_type(get_args(hint)[0], owner, f"{field}.item")
        return type(
            field,
            (SpanStruct,),
            names | {"_fields_": [("data", ctypes.POINTER(item)), ("length", ctypes.c_int64)]},
        )
    if get_origin(hint) is not Annotated:
        return hint
    inner, detail = get_args(hint)
    if get_origin(inner) is not Array:
        return detail
    item = _c_type(get_args(inner)[0], owner, f"{field}.item")
    return type(field, (ctypes.Array,), names | {"_type_": item, "_length_": detail})
