"""The memory behind a tree: how the limit is shared out, and how a full tree makes room."""

import mmap
import os
from typing import Any

import numpy as np

from ...games.native import bind
from ...games.native.struct import SpanStruct
from .settings import MEBIBYTE
from .tree import NO_NODE, NODE_MASK, ROOT, Node, Tree

NOT_BY_EDGE = ("nodes", "sqrt_logs", "table")  # a tree's every other array has an item for each edge
TABLE_SIZE = 2**18  # at most

# Shares of the limit. The rest is for the table and for the copies that pruning makes.
NODE_SHARE, EDGE_SHARE = 0.2, 0.62
KEPT_BY_PRUNING = 0.2

PRIVATE = mmap.ACCESS_COPY if os.name == "posix" else mmap.ACCESS_DEFAULT
ALIGNMENT = 64  # bytes
NODE, WORD = np.dtype(Node), np.dtype(np.int64)
SQRT_LOGS = np.sqrt(np.log(np.arange(2**17).clip(1)))


class Memory:
    """The arrays are zero pages until first written, so a small search costs little whatever the limit."""

    def __init__(self, tree: Tree, mebibytes: int) -> None:
        self.tree, self.mebibytes = tree, mebibytes
        limit = mebibytes * MEBIBYTE
        fields = (field for cls in reversed(type(tree).__mro__) for field in vars(cls).get("_fields_", ()))
        spans = {name: getattr(tree, name) for name, kind, *_ in fields if issubclass(kind, SpanStruct)}
        types = {name: np.dtype(span.data._type_) for name, span in spans.items() if name not in NOT_BY_EDGE}
        edge_count = int(limit * EDGE_SHARE) // sum(each.itemsize for each in types.values())
        layout = {name: (edge_count, each) for name, each in types.items()} | {
            "nodes": (int(limit * NODE_SHARE) // NODE.itemsize, NODE),
            "table": (min(TABLE_SIZE, 2 ** (limit.bit_length() - 9)) if "table" in spans else 0, WORD),
        }
        arrays = dict(zip(layout, _zeros(list(layout.values())), strict=True))
        for name, span in spans.items():
            bind(span, SQRT_LOGS if name == "sqrt_logs" else arrays[name].view(np.uint8))
        self.nodes: Any = arrays.pop("nodes")
        self.table, self.edges = arrays.pop("table"), arrays

    def clear(self, mover: int) -> None:
        tree = self.tree
        if tree.nodes_used[0]:
            self.table[:] = 0
        tree.nodes_used[0], tree.edges_used[0], tree.full = ROOT, 0, False
        tree.new_node(mover, 0, 0.0)

    def copy_from(self, other: "Memory") -> None:
        """Take on the tree in another memory of the same size."""
        nodes, edges = other.tree.nodes_used[0], other.tree.edges_used[0]
        self.nodes.view(np.uint8)[: nodes * self.nodes.itemsize] = other.nodes[:nodes].view(np.uint8)
        self.table[:] = other.table
        for name, array in self.edges.items():
            array[:edges] = other.edges[name][:edges]
        self.tree.nodes_used[0], self.tree.edges_used[0], self.tree.full = nodes, edges, other.tree.full

    def prune(self) -> None:
        """Drop the least visited nodes. Their edges keep their statistics, and can grow a node again."""
        nodes = self.nodes[ROOT : self.tree.nodes_used[0]]
        count, capacity = np.zeros(33), np.zeros(33)
        for start in range(0, len(nodes), 2**20):  # in parts, to stay within the limit
            part = nodes[start : start + 2**20]
            magnitude = np.frexp(part["visits"])[1]
            count += np.bincount(magnitude, minlength=33)
            capacity += np.bincount(magnitude, part["count"], 33)
        share = np.maximum(
            count[::-1].cumsum() / len(self.nodes), capacity[::-1].cumsum() / self.tree.move.length
        )
        smallest_kept = 33 - int(np.count_nonzero(share <= KEPT_BY_PRUNING))
        self.keep_below(ROOT, 2**smallest_kept // 2)

    def keep_below(self, root: int, least_visits: int = 0) -> None:
        """Make a node the root, and move what it reaches to the front of the arrays."""
        renumbered = np.zeros(min(self.tree.nodes_used[0], len(self.nodes)), np.int32)
        level, levels, count = np.array([root]), [], ROOT
        while len(level):
            renumbered[level] = np.arange(count, count + len(level))
            count += len(level)
            levels.append(level)
            below = self.edges["child"][_ranges(self.nodes["first"][level], self.nodes["count"][level])]
            below = below[(below != NO_NODE) & (renumbered[below] == NO_NODE)]
            level = np.unique(below[self.nodes["visits"][below] >= least_visits])

        kept = self.nodes[np.concatenate(levels)]
        edges = _ranges(kept["first"], kept["count"])
        for array in self.edges.values():
            array[: len(edges)] = array[edges]
        child = self.edges["child"][: len(edges)]
        child[:] = renumbered[child]
        kept["spare"] = 0
        kept["first"] = kept["count"].cumsum() - kept["count"]
        self.nodes[ROOT:count] = kept
        used = np.flatnonzero(self.table)
        self.table[used] = self.table[used] & ~NODE_MASK | renumbered[self.table[used] & NODE_MASK]
        self.tree.nodes_used[0], self.tree.edges_used[0], self.tree.full = count, len(edges), False


def _zeros(layout: list[tuple[int, np.dtype]]) -> list[np.ndarray]:
    """Arrays cut from one mapping. NumPy's own would take huge pages, which a short search waits for."""
    sizes = [-(-count * kind.itemsize // ALIGNMENT) * ALIGNMENT for count, kind in layout]
    whole = np.frombuffer(mmap.mmap(-1, sum(sizes), access=PRIVATE), np.uint8)
    parts = np.split(whole, np.cumsum(sizes[:-1]))
    return [
        part[: count * kind.itemsize].view(kind) for part, (count, kind) in zip(parts, layout, strict=True)
    ]


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """All the indexes of several ranges, in order."""
    ends = lengths.cumsum(dtype=np.int32)
    indexes = np.repeat(starts.astype(np.int32) - (ends - lengths), lengths)
    indexes += np.arange(len(indexes), dtype=np.int32)
    return indexes
