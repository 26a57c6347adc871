# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
# pyright: reportOptionalCall=false
"""Teaches Numba to use a structure through a bare pointer: its fields, its methods and its arrays' items.

Unlike Numba's own records and arrays, these carry no shape, no reference count and no test for a
negative index, and so compile sooner and run faster.
"""

import ctypes
import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global, signature
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from .struct import SpanStruct

BYTE_POINTER = ir.IntType(8).as_pointer()
WORD = ir.IntType(64)
C_TYPES: dict[str, Any] = {}


class Reference(types.Type):
    """The address of a structure or array. It holds only a name, so the disk cache can pickle it."""

    def __init__(self, c_type: Any) -> None:
        super().__init__(f"{c_type.__module__}.{c_type.__qualname__}")
        C_TYPES[self.name] = c_type

    @property
    def c_type(self) -> Any:
        return C_TYPES[self.name]

    @property
    def item(self) -> Any:
        """The C type of an array's or a span's items; None for any other structure."""
        if issubclass(self.c_type, SpanStruct):
            return self.field("data")._type_
        return getattr(self.c_type, "_type_", None)

    def field(self, name: str) -> Any:
        fields = (field for cls in self.c_type.__mro__ for field in vars(cls).get("_fields_", ()))
        return dict(fields).get(name)


register_model(Reference)(models.OpaqueModel)  # which is held as a pointer to bytes


@unbox(Reference)
def unbox_reference(reference: Reference, obj: Any, c: Any) -> NativeValue:
    buffer = c.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(c.builder, c.pyapi.get_buffer(obj, buffer))
    address = c.builder.load(c.builder.bitcast(buffer, BYTE_POINTER.as_pointer()))  # Py_buffer.buf
    return NativeValue(address, is_error=failed, cleanup=lambda: c.pyapi.release_buffer(buffer))


def stored_type(c_type: Any) -> Any:
    if issubclass(c_type, ctypes.Structure | ctypes.Array):
        return Reference(c_type)
    return types.uint8 if c_type is ctypes.c_bool else from_dtype(np.dtype(c_type))


def value_type(c_type: Any) -> Any:
    """What reading gives. Narrow numbers widen, so that arithmetic on them means what it does in Python."""
    stored = stored_type(c_type)
    if c_type is ctypes.c_bool:
        return types.boolean
    if isinstance(stored, types.Float):
        return types.float64
    return types.int64 if isinstance(stored, types.Integer) and stored.bitwidth < 64 else stored


def typed_pointer(context: Any, builder: Any, address: Any, c_type: Any) -> Any:
    return builder.bitcast(address, context.get_value_type(stored_type(c_type)).as_pointer())


def _tagged(builder: Any, access: Any, place: str) -> Any:
    """Tell LLVM that places of different names never overlap, as a C compiler does for types.

    Otherwise each store of a byte makes it read every field again.
    """
    note = builder.module.add_metadata
    kind = note([place, note(["mctsplay"]), WORD(0)])
    access.set_metadata("tbaa", note([kind, kind, WORD(0)]))
    return access


def _load(context: Any, builder: Any, address: Any, c_type: Any, place: str) -> Any:
    if isinstance(stored_type(c_type), Reference):
        return address
    value = _tagged(builder, builder.load(typed_pointer(context, builder, address, c_type)), place)
    return context.cast(builder, value, stored_type(c_type), value_type(c_type))


def _store(context: Any, builder: Any, address: Any, c_type: Any, place: str, value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, stored_type(c_type))
    _tagged(builder, builder.store(value, typed_pointer(context, builder, address, c_type)), place)


def _field_address(builder: Any, reference: Reference, base: Any, name: str) -> Any:
    return builder.gep(base, [WORD(getattr(reference.c_type, name).offset)], inbounds=True)


def item_address(context: Any, builder: Any, reference: Reference, base: Any, index: Any) -> Any:
    if issubclass(reference.c_type, SpanStruct):
        length = get_field(context, builder, reference, base, "length")
        base = _tagged(builder, builder.load(builder.bitcast(base, BYTE_POINTER.as_pointer())), "data")
    else:
        length = WORD(reference.c_type._length_)
    if context.enable_boundscheck:
        with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, (f"out of bounds in {reference}",))
    items = builder.bitcast(base, ir.ArrayType(ir.IntType(8), ctypes.sizeof(reference.item)).as_pointer())
    return builder.bitcast(builder.gep(items, [index], inbounds=True), BYTE_POINTER)


@lower_cast(Reference, Reference)
def as_base(context: Any, builder: Any, given: Reference, wanted: Reference, address: Any) -> Any:
    return address


class Method(types.BoundFunction):
    """A function of the structure's own class, picked at compile time: so one search serves every game."""

    def __init__(self, function: Any, this: Reference) -> None:
        super().__init__(function.templates[0], this)
        self.function = function

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return self.function.get_call_type(context, (self.this, *args), kws).as_method()

    def get_impl_key(self, sig: Any) -> Any:
        return self.function.get_impl_key(sig)


register_model(Method)(models.OpaqueModel)


@infer_getattr
class Attributes(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        if field := reference.field(name):
            return value_type(field)
        if link := reference.field(f"*{name}"):
            return Reference(link._type_)
        if function := getattr(reference.c_type, name, None):
            return Method(
                self.context.resolve_value_type(function), Reference(_plainest(reference.c_type, name))
            )


def _plainest(cls: Any, method: str) -> type:
    """The furthest base for which a method would compile to the same code, so that it compiles once."""

    def overrides(cls: type) -> bool:
        names = (name for name in vars(cls) if not name.endswith("_"))
        return any(name.startswith("*") or hasattr(cls.__base__, name) for name in names)

    while method not in vars(cls) and not overrides(cls):
        cls = cls.__base__
    return cls


@lower_getattr_generic(Reference)
def get_field(context: Any, builder: Any, reference: Reference, base: Any, name: str) -> Any:
    if reference.field(link := f"*{name}"):
        address = builder.bitcast(_field_address(builder, reference, base, link), BYTE_POINTER.as_pointer())
        return _tagged(builder, builder.load(address), link)
    return _load(
        context, builder, _field_address(builder, reference, base, name), reference.field(name), name
    )


@lower_setattr_generic(Reference)
def set_field(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    reference, given = call.args
    address = _field_address(builder, reference, values[0], name)
    _store(context, builder, address, reference.field(name), name, values[1], given)


@infer_global(operator.getitem)
class GetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        if isinstance(arguments[0], Reference) and isinstance(arguments[1], types.Integer):
            return signature(value_type(arguments[0].item), arguments[0], types.int64)


@infer_global(operator.setitem)
class SetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        if isinstance(arguments[0], Reference) and isinstance(arguments[1], types.Integer):
            return signature(types.none, arguments[0], types.int64, types.unliteral(arguments[2]))


@lower_builtin(operator.getitem, Reference, types.Integer)
def get_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    reference = call.args[0]
    return _load(
        context, builder, item_address(context, builder, reference, *values), reference.item, reference.name
    )


@lower_builtin(operator.setitem, Reference, types.Integer, types.Any)
def set_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    reference, _, given = call.args
    address = item_address(context, builder, reference, values[0], values[1])
    _store(context, builder, address, reference.item, reference.name, values[2], given)
    return context.get_dummy_value()
