"""One simulation: select, expand, simulate, back up.

With no guide this is the textbook, and the compiler drops every branch that has one.
"""

from typing import Any

from ...games.native import kernel
from ...games.position import Trace, reward_for
from .bias import back_up_bias
from .guided import Guide
from .leaves import judge_leaf
from .rave import back_up_rave
from .settle import back_up_proof
from .slot import Slot
from .solver import UNKNOWN, reward_of
from .tree import NO_NODE, Tree
from .walk import add_child, catch_up, follow_best_edge, give_leaf_a_node

SELECT, EXPAND, SIMULATE, BACK_UP = range(4)


@kernel
def select(tree: Tree, slot: Slot, root: Any, position: Any, guide: Guide | None) -> None:
    """From the root, follow the best edge until a node has an untried move or the tree ends."""
    slot.begin()
    while slot.node != NO_NODE and follow_best_edge(tree, slot, position, guide):
        pass
    catch_up(slot, root, position, guide)


@kernel
def expand(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """Add one move to the tree, and make it."""
    if slot.proof == UNKNOWN and slot.node == NO_NODE:
        give_leaf_a_node(tree, slot, position, guide)
    if slot.proof == UNKNOWN and slot.node != NO_NODE:
        add_child(tree, slot, position, guide)


@kernel
def simulate(tree: Tree, slot: Slot, position: Any, guide: Guide | None, trace: Trace | None) -> None:
    """Play the game out from the leaf, for Black's reward."""
    if guide is not None:
        slot.reward = judge_leaf(tree, slot, position, guide)
    elif slot.proof != UNKNOWN:  # the game is over
        slot.reward = reward_for(slot.leaf_mover, reward_of(slot.proof))
    else:
        slot.reward = position.playout(slot.random, slot.moves, trace)


@kernel
def back_up(tree: Tree, slot: Slot, guide: Guide | None) -> None:
    """Give each edge of the path one more visit, and the reward of the player who made its move."""
    for depth in range(slot.depth):
        step = slot.path[depth]
        tree.credit(tree.nodes[step.node], step.offset, reward_for(step.mover, slot.reward))
    if guide is not None:
        back_up_proof(tree, slot)
        back_up_rave(tree, slot)
        back_up_bias(tree, slot)
    slot.finished += 1
