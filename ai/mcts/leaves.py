"""What a guided search makes of a leaf: a proof if there is one, or else the guide's evaluation."""

from typing import Any

from ...games.native import kernel
from ...games.native.bits import mix
from ...games.position import reward_for
from .guided import Guide
from .slot import Slot
from .solver import UNKNOWN, ended_with, reward_of
from .tree import Tree


@kernel
def judge_leaf(tree: Tree, slot: Slot, position: Any, guide: Guide) -> float:
    """Black's reward. A network's value is mixed in later."""
    tuning, over = tree.tuning, position.is_over()
    slot.leaf_mover, slot.bias = position.to_move, 0.0
    if tuning.solver and slot.proof == UNKNOWN and not guide.decided:
        slot.proof = final_proof(slot, position) if over else guide.prove(position)
    slot.open_ended = tuning.network and slot.proof == UNKNOWN and not over
    if slot.proof != UNKNOWN:
        return reward_for(slot.leaf_mover, reward_of(slot.proof))
    if slot.open_ended and tuning.lambda_ == 0:
        return 0.5
    if tuning.playouts:
        reward = guide.evaluate(position, slot.random, slot.moves, slot.trace)
        whim = _whim(tree, slot, reward)
        slot.bias = guide.bias + whim
        return reward + whim
    return position.playout(slot.random, slot.moves, slot.trace)


@kernel
def final_proof(slot: Slot, position: Any) -> int:
    """Of a finished game, if its result is final."""
    if not position.is_exact():
        return UNKNOWN
    # With no move left to make, a playout only counts the result.
    return ended_with(reward_for(position.to_move, position.playout(slot.random, slot.moves, slot.trace)))


@kernel
def _whim(tree: Tree, slot: Slot, reward: float) -> float:
    """An evaluation has no luck in it, so without a whim for each first move every game would go alike."""
    liking = (mix(tree.mood + slot.path[0].offset) >> 56) / 255 - 0.5
    return tree.tuning.whim * liking * 4 * reward * (1 - reward)
