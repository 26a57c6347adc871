"""Finds the node of a position that was reached another way.

The table is a cache, where a new entry replaces an old one. An entry is a single word, so threads
need no lock: the key's top bits, then the node. The node's tag holds further bits of the key.
An entry is released and acquired, or on Arm a thread could find a node before its fields were written.
"""

from ...games.native import kernel
from ...games.native.bits import load_acquire, mix, store_release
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
    store_release(tree.table, _place(tree, key), _entry(key, node))


@kernel
def recall(tree: Tree, key: int) -> int:
    entry = load_acquire(tree.table, _place(tree, key))
    node = entry & NODE_MASK
    return (
        node if key and entry == _entry(key, node) and tree.nodes[node].tag == key & 0xFFFFFFFF else NO_NODE
    )
