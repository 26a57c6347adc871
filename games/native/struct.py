"""Declares what compiled code may use: structures, and functions called kernels.

A structure is a plain C one, which Python and compiled code both work on in place. Either side reads a
number at full width, and wraps or rounds it on writing.
"""

import ctypes
import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Generic, Protocol, TypeVar, get_args, get_origin

Bool = Annotated[bool, ctypes.c_bool]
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

# Another object, whose exact class is known only when `linked` makes the structure: `Link[Position]`.
Link = Annotated[Item, None]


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
AnyStruct = TypeVar("AnyStruct", bound=Struct)
Function = TypeVar("Function", bound=Callable[..., Any])

DECLARED: list[type[Struct]] = []
KERNELS: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Let compiled code call this function. It must not allocate."""
    KERNELS.append(function)
    return function


def struct(cls: StructClass) -> StructClass:
    """Lay out a class's annotated fields, in order, after those of its base."""
    hints = inspect.get_annotations(cls).items()
    cls._fields_ = [(name, c_type) for name, hint in hints if (c_type := _c_type(hint, cls, name))]
    DECLARED.append(cls)
    return cls


def bind(span: Any, buffer: Any) -> None:
    """Point a span at a writable buffer of its item type, which then lives as long as the structure."""
    item = span.data._type_
    span.length = memoryview(buffer).nbytes // ctypes.sizeof(item)
    span.data = (item * span.length).from_buffer(buffer)


def linked(cls: type[AnyStruct], **parts: object) -> AnyStruct:
    """A new structure with these objects as its `Link` fields. Code is compiled for their classes.

    Only Python can follow a link to an object that is not a structure.
    """
    classes = {name: type(part) for name, part in parts.items() if isinstance(part, Struct)}
    whole = linked_class(cls, **classes)()
    for name, part in parts.items():
        relink(whole, name, part)
    return whole


def relink(whole: Struct, name: str, part: object) -> None:
    """Point a link at another object of the same class."""
    setattr(whole, name, part)
    if isinstance(part, Struct):
        setattr(whole, f"*{name}", ctypes.pointer(part))


@functools.cache
def linked_class(cls: type[Struct], **classes: type[Struct]) -> Any:
    """The subclass that has a pointer `*name` for each link, which is what compiled code follows."""
    names = ", ".join(f"{name}: {each.__module__}.{each.__qualname__}" for name, each in classes.items())
    pointers = [(f"*{name}", ctypes.POINTER(each)) for name, each in classes.items()]
    DECLARED.append(
        type(f"{cls.__qualname__}[{names}]", (cls,), {"__module__": cls.__module__, "_fields_": pointers})
    )
    return DECLARED[-1]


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
