# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
# pyright: reportOptionalCall=false
"""Compiles `bits.union_of_four` as one call on vectors of four words.

LLVM turns those into whatever the processor has, down to four plain instructions. With AVX2, this makes
Othello's guided search about a quarter faster.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, lower_cast, models, overload, register_model

from . import bits
from .lowering import WORD

VECTOR = ir.VectorType(WORD, 4)
INSTRUCTIONS = {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.ior: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
    operator.mul: ir.IRBuilder.mul,
}


class Lanes(types.Type):
    """Four unsigned words. A plain integer beside them counts as four of itself."""


LANES = Lanes("lanes")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, VECTOR)


def _vector(builder: Any, words: list[Any]) -> Any:
    vector = VECTOR(ir.Undefined)
    for lane, word in enumerate(words):
        vector = builder.insert_element(vector, word, WORD(lane))
    return vector


def _define(operation: Any, instruction: Any) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            if LANES in given:
                return signature(LANES, *(LANES if side == LANES else types.uint64 for side in given))

    @lower_builtin(operation, Lanes, Lanes)
    @lower_builtin(operation, Lanes, types.Integer)
    @lower_builtin(operation, types.Integer, Lanes)
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        sides = (side if side.type == VECTOR else _vector(builder, [side] * 4) for side in values)
        return instruction(builder, *sides)


for _operation, _instruction in INSTRUCTIONS.items():
    _define(_operation, _instruction)


@intrinsic
def _pack(_: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    return LANES(*[types.uint64] * 4), lambda context, builder, call, words: _vector(builder, words)


@intrinsic
def _union(_: Any, lanes: Any) -> Any:
    """In every lane."""

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        vector = values[0]
        for partners in ([1, 0, 3, 2], [2, 3, 0, 1]):
            order = ir.VectorType(ir.IntType(32), 4)(partners)
            vector = builder.or_(vector, builder.shuffle_vector(vector, vector, order))
        return vector

    return LANES(LANES), lower


@lower_cast(Lanes, types.Integer)
def first_lane(context: Any, builder: Any, given: Any, wanted: Any, vector: Any) -> Any:
    """Only `u64` asks for this."""
    return builder.extract_element(vector, WORD(0))


@overload(bits.in_lanes, strict=False)
def in_lanes(word: Any) -> Any:
    return lambda word: _pack(word, word, word, word)


@overload(bits.union_of_four, strict=False)
def union_of_four(*_: Any) -> Any:
    return lambda function, common, firsts, seconds: _union(function(common, _pack(*firsts), _pack(*seconds)))
