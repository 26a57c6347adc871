"""The search tree: nodes, and their edges side by side in parallel arrays.

Statistics live on the edges, so two lines of play can share a node. An edge gets a node only when
the search goes beyond it, and a node's block of edges grows as its moves are tried.
"""

import math
from typing import Annotated

from ...games.native import F32, F64, I8, I16, I32, I64, U8, U32, Array, Span, Struct, struct
from ...games.native.bits import exchange, fetch_add
from .solver import UNKNOWN

NO_NODE = 0  # node 0 is never used, so that fresh memory reads as "no child"
ROOT = 1
CACHE_LINE = 8  # in 64-bit words


@struct
class Node(Struct):
    reward: F64  # summed, for the mover
    visits: I32
    first: U32  # the edges are `first` to `first + count - 1`
    tag: U32  # orders the untried moves, or confirms a transposition
    widen_at: I32  # the visit count that earns more edges
    count: I16
    legal: I16  # how many edges it will have in the end
    spare: U8  # places left in its block of edges
    mover: I8
    proof: I8  # for the mover; see `proofs`
    busy: Annotated[Array[I8], 1]


@struct
class Tuning(Struct):
    """The settings that compiled code reads. `Settings` says what each means."""

    c: F64
    blur: F64
    caution: F64
    growth: F64
    rave_visits: F64
    whim: F64
    lambda_: F64
    trust: F64
    width: I32
    expand: I32
    playouts: U8
    priors: U8
    rave: U8
    widening: U8
    solver: U8
    transpositions: U8
    network: U8


@struct
class Tree(Struct):
    tuning: Tuning
    mood: I64  # drawn once a search; it decides the whims
    shared: U8  # between threads
    full: U8
    nodes: Span[Node]

    # By edge.
    move: Span[I16]
    child: Span[I32]
    visits: Span[I32]
    reward: Span[F64]  # summed, for the player who makes the move

    # By edge, in the textbook's search only: what selection needs of the two above, worked out in advance.
    mean: Span[F32]
    spread: Span[F32]  # 1 / sqrt(visits)

    # By edge, in a guided search only.
    prior: Span[F32]
    proof: Span[I8]  # for the player who makes the move
    rave_visits: Span[F32]
    rave_reward: Span[F32]

    root_logs: Span[F64]  # sqrt(ln N) for the commonest N, which is slow to work out
    table: Span[I64]  # see `transpositions`

    # Every thread writes these counters, so they keep clear of the fields above.
    padding: Annotated[Array[I64], CACHE_LINE]
    quota: Annotated[Array[I64], 1]  # simulations still to start
    nodes_used: Annotated[Array[I64], 1]
    edges_used: Annotated[Array[I64], 1]

    def wants_simulation(self) -> bool:
        """Takes one from the quota, unless the tree is full or its root is proven."""
        if self.full or self.nodes[ROOT].proof != UNKNOWN:
            return False
        if self.shared:
            return fetch_add(self.quota, -1) > 0
        self.quota[0] -= 1
        return self.quota[0] >= 0

    def root_log(self, visits: int) -> float:
        """sqrt(ln N), or 0 for no visits."""
        return self.root_logs[visits] if visits < self.root_logs.length else math.sqrt(math.log(visits))

    def lock(self, node: Node) -> None:
        """A thread reads or writes a node's edges only while it holds the node's lock."""
        while self.shared and exchange(node.busy, 1):
            pass

    def unlock(self, node: Node) -> None:
        if self.shared:
            exchange(node.busy, 0)

    def count(self, edge: int, visits: int, reward: float) -> None:
        self.visits[edge] += visits
        self.reward[edge] += reward
        if self.mean.length:
            share = 1 / self.visits[edge]
            self.mean[edge], self.spread[edge] = self.reward[edge] * share, math.sqrt(share)

    def credit(self, node: Node, offset: int, reward: float) -> None:
        """Add a simulation to a node and one of its edges. Virtual loss has counted a shared edge's visit."""
        self.lock(node)
        node.visits += 1
        node.reward += reward
        self.count(node.first + offset, 1 - self.shared, reward)
        self.unlock(node)

    def new_node(self, mover: int, visits: int, reward: float) -> int:
        """NO_NODE if the tree is full."""
        index = fetch_add(self.nodes_used, 1)
        if index >= self.nodes.length:
            self.full = True
            return NO_NODE
        node = self.nodes[index]
        node.mover, node.visits, node.reward = mover, visits, reward
        node.first = node.count = node.spare = node.legal = node.proof = node.busy[0] = 0
        return index

    def grow(self, node: Node, more: int) -> bool:
        """Move a node's edges to a larger block. The old one is lost until the tree is next compacted."""
        capacity = node.count + more
        first = fetch_add(self.edges_used, capacity)
        if first + capacity > self.move.length:
            self.full = True
            return False
        for offset in range(node.count):
            old, new = node.first + offset, first + offset
            self.move[new], self.child[new] = self.move[old], self.child[old]
            self.visits[new], self.reward[new] = self.visits[old], self.reward[old]
            if self.mean.length:
                self.mean[new], self.spread[new] = self.mean[old], self.spread[old]
            else:
                self.prior[new], self.proof[new] = self.prior[old], self.proof[old]
                self.rave_visits[new], self.rave_reward[new] = self.rave_visits[old], self.rave_reward[old]
        node.first = first
        return True

    def add_edge(self, node: Node, move: int) -> int:
        """Append an edge to a block that has room for it."""
        edge = node.first + node.count
        self.move[edge], self.child[edge], self.visits[edge], self.reward[edge] = move, NO_NODE, 0, 0.0
        node.count += 1
        return edge
