"""Finds the node of a position that was reached another way.

The table is a cache, where a new entry replaces an old one. An entry is a single word, so threads
need no lock: the key's top bits, then the node. The node's tag holds further bits of the key.
"""

from ...games.native import kernel
from ...games.native.bits import mix
from .tree import NO_NODE, Tree

TABLE_SIZE = 2**18
NODE_BITS = 31
NODE_MASK = 2**NODE_BITS - 1


@kernel
def _entry(key: int, node: int) -> int:
    return (key >> 32) << NODE_BITS | node


@kernel
def _place(tree: Tree, key: int) -> int:
    return mix(key) & (tree.table.length - 1)


@kernel
def remember(tree: Tree, key: int, node: int) -> None:
    tree.nodes[node].tag = key & 0xFFFFFFFF
    tree.table[_place(tree, key)] = _entry(key, node)


@kernel
def recall(tree: Tree, key: int) -> int:
    entry = tree.table[_place(tree, key)]
    node = entry & NODE_MASK
    return (
        node if key and entry == _entry(key, node) and tree.nodes[node].tag == key & 0xFFFFFFFF else NO_NODE
    )
