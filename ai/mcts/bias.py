"""The part of a reward that the search adds for its own ends: a handicap's allowance, or a whim.

Selection needs it, but it is no part of anyone's chances. So each edge sums it apart, to be left out of Q.
"""

from ...games.native import kernel
from ...games.position import BLACK
from .slot import Slot
from .tree import Node, Tree


@kernel
def back_up_bias(tree: Tree, slot: Slot) -> None:
    if slot.bias == 0:
        return
    for depth in range(slot.depth):
        step = slot.path[depth]
        node = tree.nodes[step.node]
        tree.lock(node)
        slot.biases[node.first + step.offset] += slot.bias if step.mover == BLACK else -slot.bias
        tree.unlock(node)


@kernel
def grow_with_biases(tree: Tree, slot: Slot, node: Node, more: int) -> bool:
    """As `Tree.grow`."""
    old = node.first
    if not tree.grow(node, more):
        return False
    for offset in range(node.count + more):
        slot.biases[node.first + offset] = slot.biases[old + offset] if offset < node.count else 0.0
    return True
