"""RAVE: credit a move whenever its player was the first to play it later in the simulation."""

from ...games.native import kernel
from ...games.position import NOBODY, PASS_CODE, reward_for
from .slot import Slot
from .tree import Tree

MOST_SAMPLES = 1e6  # 32-bit sums lose fractions beyond this, and by then RAVE has long been outweighed


@kernel
def back_up_rave(tree: Tree, slot: Slot) -> None:
    if not tree.tuning.rave:
        return
    first_player, trace = slot.marks, slot.trace
    for code in range(PASS_CODE):
        first_player[code] = NOBODY
    for index in range(trace.count - 1, -1, -1):  # backwards, so that the earliest move is written last
        first_player[trace.codes[index]] = trace.movers[index]
    for depth in range(slot.depth - 1, -1, -1):
        step = slot.path[depth]
        node, mover = tree.nodes[step.node], step.mover
        reward = reward_for(mover, slot.reward)
        tree.lock(node)
        first_player[step.move] = mover
        first_player[PASS_CODE] = NOBODY
        for edge in range(node.first, node.first + node.count):
            counts = 1.0 * (
                (first_player[tree.move[edge]] == mover) & (tree.rave_visits[edge] < MOST_SAMPLES)
            )
            tree.rave_visits[edge] += counts
            tree.rave_reward[edge] += counts * reward
        tree.unlock(node)
