# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
# pyright: reportOptionalCall=false
"""The machine instructions that stand in for the functions of `bits` in compiled code."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from . import bits
from .lowering import WORD, Reference, item_address, stored_type, typed_pointer

SAME = None  # an argument that keeps the type it was given
SLOW_AT_DEPOSITS = ("bdver4", "znver1", "znver2")  # they have the instruction, in microcode


def replaces(function: Any, result: Any, *parameters: Any) -> Callable[[Any], Any]:
    """Emit the decorated code in place of each call to `function`, with its arguments cast as listed."""

    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            pairs = zip(parameters, given, strict=True)
            return signature(result, *(actual if wanted is SAME else wanted for wanted, actual in pairs))

    return lower_builtin(function, *[types.Any] * len(parameters))


@replaces(bits.u64, types.uint64, types.uint64)
def u64(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return values[0]


@replaces(bits.single, types.float64, types.float32)
def single(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.fpext(values[0], ir.DoubleType())


@replaces(bits.popcount, types.int64, types.uint64)
def popcount(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@replaces(bits.lowest_bit, types.int64, types.uint64)
def lowest_bit(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.cttz(values[0], ir.IntType(1)(1))


@replaces(bits.nth_bit, types.uint64, types.uint64, types.int64)
def nth_bit(context: Any, builder: Any, call: Any, values: Any) -> Any:
    _, processor, features = context.codegen().magic_tuple()
    if "+bmi2" not in features or processor in SLOW_AT_DEPOSITS:
        return context.get_function(bits.search_for_bit, call)(builder, values)
    deposit = builder.module.declare_intrinsic(
        "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(WORD, [WORD, WORD])
    )
    return builder.call(deposit, [builder.shl(WORD(1), values[1]), values[0]])


@replaces(bits.float_order, types.int64, types.float64)
def float_order(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.bitcast(values[0], WORD)


@replaces(bits.copy, types.none, SAME, SAME)
def copy(context: Any, builder: Any, call: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, *values, WORD(ctypes.sizeof(call.args[0].c_type)), 1)
    return context.get_dummy_value()


@replaces(bits.copy_items, types.none, SAME, SAME, types.int64)
def copy_items(context: Any, builder: Any, call: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, *values, ctypes.sizeof(call.args[0].item))
    return context.get_dummy_value()


@replaces(bits.fill_items, types.none, SAME, types.uint8, types.int64)
def fill_items(context: Any, builder: Any, call: Any, values: Any) -> Any:
    target, byte, count = values
    cgutils.memset(builder, target, builder.mul(count, WORD(ctypes.sizeof(call.args[0].item))), byte)
    return context.get_dummy_value()


@replaces(bits.word_at, types.int64, SAME, types.int64)
def word_at(context: Any, builder: Any, call: Any, values: Any) -> Any:
    array, index = values
    item_address(context, builder, call.args[0], array, builder.add(index, WORD(7)))  # for its bounds check
    address = item_address(context, builder, call.args[0], array, index)
    return builder.load(builder.bitcast(address, WORD.as_pointer()), align=1)


def _atomic(operation: str, context: Any, builder: Any, cell: Reference, values: Any) -> Any:
    stored = stored_type(cell.item)
    pointer = typed_pointer(context, builder, values[0], cell.item)
    operand = context.cast(builder, values[1], types.int64, stored)
    return context.cast(
        builder, builder.atomic_rmw(operation, pointer, operand, "acq_rel"), stored, types.int64
    )


@replaces(bits.exchange, types.int64, SAME, types.int64)
def exchange(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return _atomic("xchg", context, builder, call.args[0], values)


@replaces(bits.fetch_add, types.int64, SAME, types.int64)
def fetch_add(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return _atomic("add", context, builder, call.args[0], values)


def _word_address(context: Any, builder: Any, array: Reference, values: Any) -> Any:
    assert stored_type(array.item) == types.int64
    return typed_pointer(context, builder, item_address(context, builder, array, *values[:2]), array.item)


@replaces(bits.store_release, types.none, SAME, types.int64, types.int64)
def store_release(context: Any, builder: Any, call: Any, values: Any) -> Any:
    builder.store_atomic(values[2], _word_address(context, builder, call.args[0], values), "release", 8)
    return context.get_dummy_value()


@replaces(bits.load_acquire, types.int64, SAME, types.int64)
def load_acquire(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.load_atomic(_word_address(context, builder, call.args[0], values), "acquire", 8)
