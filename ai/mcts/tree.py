"""The search tree: nodes, and their edges side by side in parallel arrays.

Statistics live on the edges, so two lines of play can share a node. An edge gets a node only when
the search goes beyond it, and a node's block of edges grows as its moves are tried.
"""

import math
from typing import Annotated

from ...games.native import F32, F64, I8, I16, I32, I64, U8, U32, Array, Bool, Span, Struct, kernel, struct
from ...games.native.bits import exchange, fetch_add, float_order, load_acquire, mix, store_release

NO_NODE = 0  # node 0 is never used, so that fresh memory reads as "no child"
ROOT = 1
UNKNOWN = 0  # in place of a proof; `solver` has the other values

CACHE_LINE = 8  # in 64-bit words
OFFSET_MASK = 0xFFF
NODE_BITS = 31
NODE_MASK, TAG_MASK = 2**NODE_BITS - 1, 2**32 - 1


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
    proof: I8  # for the mover
    busy: Annotated[Array[I8], 1]  # its lock

    def is_fully_expanded(self) -> bool:
        """Once true it stays true, so asking needs no lock."""
        return 0 < self.count == self.legal


@struct
class Step(Struct):
    """One edge of a simulation's path. It is kept as an offset, because the node's block may move."""

    node: I32
    offset: I16
    move: I16
    mover: I8


@struct
class Params(Struct):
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
    playouts: Bool
    priors: Bool
    rave: Bool
    widening: Bool
    solver: Bool
    transpositions: Bool


@struct
class Tree(Struct):
    """What every search keeps. `Memory` provides the arrays."""

    quota: Annotated[Array[I64], 1]  # simulations still to start
    nodes_used: Annotated[Array[I64], 1]
    edges_used: Annotated[Array[I64], 1]
    padding: Annotated[Array[I64], CACHE_LINE]  # every thread writes the counters, and only reads the rest

    params: Params
    seed: I64  # of this search
    shared: Bool  # between simulations that are under way at once
    full: Bool
    nodes: Span[Node]
    sqrt_logs: Span[F64]  # √(ln N) for the commonest N

    # By edge.
    move: Span[I16]
    child: Span[I32]
    visits: Span[I32]
    reward: Span[F64]  # summed, for the player who makes the move

    def wants_simulation(self) -> bool:
        """Takes one from the quota, unless the tree is full or its root is proven."""
        if self.full or self.nodes[ROOT].proof != UNKNOWN:
            return False
        if self.shared:
            return fetch_add(self.quota, -1) > 0
        self.quota[0] -= 1
        return self.quota[0] >= 0

    def sqrt_log(self, visits: int) -> float:
        """√(ln N), or 0 for no visits."""
        return self.sqrt_logs[visits] if visits < self.sqrt_logs.length else math.sqrt(math.log(visits))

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

    def add_virtual_loss(self, edge: int) -> None:
        """In a shared tree a visit counts at once and its reward later, which sends others elsewhere.

        From Chaslot, Winands and van den Herik, "Parallel Monte-Carlo Tree Search" (2008).
        """
        if self.shared:
            self.count(edge, 1, 0.0)

    def counts_of(self, step: Step) -> tuple[int, float]:
        """The visits and reward of an edge on the path, without this simulation's own virtual loss."""
        node = self.nodes[step.node]
        self.lock(node)
        visits, reward = self.visits[node.first + step.offset], self.reward[node.first + step.offset]
        self.unlock(node)
        return visits - 1 if self.shared else visits, reward

    def credit(self, node: Node, offset: int, reward: float) -> None:
        """Add a simulation to a node and one of its edges. Virtual loss has counted a shared edge's visit."""
        self.lock(node)
        node.visits += 1
        node.reward += reward
        self.count(node.first + offset, 0 if self.shared else 1, reward)
        self.unlock(node)

    def new_node(self, mover: int, visits: int, reward: float, proof: int = UNKNOWN) -> int:
        """NO_NODE if the tree is full."""
        index = fetch_add(self.nodes_used, 1)
        if index >= self.nodes.length:
            self.full = True
            return NO_NODE
        node = self.nodes[index]
        node.mover, node.visits, node.reward, node.proof = mover, visits, reward, proof
        node.first = node.count = node.spare = node.legal = node.busy[0] = 0
        return index

    def add_node(self, step: Step, mover: int, proof: int) -> int:
        """Give an edge its node, which starts with the visits that the edge has had."""
        visits, reward = self.counts_of(step)
        child = self.new_node(mover, visits, reward if mover == step.mover else visits - reward, proof)
        return self.link(step, child)

    def link(self, step: Step, child: int) -> int:
        """Lead an edge to a node, unless another thread got there first, and return the node that it has."""
        parent = self.nodes[step.node]
        self.lock(parent)
        edge = parent.first + step.offset
        if self.child[edge] == NO_NODE:
            self.child[edge] = child
        child = self.child[edge]
        self.unlock(parent)
        return child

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
            self.copy_extras(old, new)
        node.first = first
        return True

    def copy_extras(self, old: int, new: int) -> None:
        """Copy what else this kind of tree keeps for an edge."""

    def add_edge(self, node: Node, move: int) -> int:
        """Append an edge to a block that has room for it."""
        edge = node.first + node.count
        self.move[edge], self.child[edge], self.visits[edge], self.reward[edge] = move, NO_NODE, 0, 0.0
        node.count += 1
        return edge

    def proof_of(self, edge: int) -> int:
        return UNKNOWN


@struct
class TextbookTree(Tree):
    """Keeps ready what selection needs of each edge, which spares it a division and a root."""

    mean: Span[F32]  # Q
    inverse_sqrt_visits: Span[F32]

    def count(self, edge: int, visits: int, reward: float) -> None:
        self.visits[edge] += visits
        self.reward[edge] += reward
        share = 1 / self.visits[edge]
        self.mean[edge], self.inverse_sqrt_visits[edge] = self.reward[edge] * share, math.sqrt(share)

    def copy_extras(self, old: int, new: int) -> None:
        self.mean[new], self.inverse_sqrt_visits[new] = self.mean[old], self.inverse_sqrt_visits[old]


@struct
class GuidedTree(Tree):
    """For `guided` and `puct`. It has transpositions: two lines that reach one position share its node.

    See Childs, Brodeur and Kocsis, "Transpositions and Move Groups in Monte Carlo Tree Search" (2008).
    """

    # By edge, and all but the prior for the player who makes the move.
    prior: Span[F32]
    proof: Span[I8]
    rave_visits: Span[F32]
    rave_reward: Span[F32]
    bias: Span[F64]  # the part of `reward` that is no real chance; see `GuidedSimulation.back_up_bias`

    # The transposition table is a cache, where a new entry replaces an old one. An entry is a single word, so
    # threads need no lock: the key's top bits, then the node. The node's tag holds further bits of the key.
    table: Span[I64]

    def copy_extras(self, old: int, new: int) -> None:
        self.copy_guidance(old, new)

    def copy_guidance(self, old: int, new: int) -> None:
        self.prior[new], self.proof[new], self.bias[new] = self.prior[old], self.proof[old], self.bias[old]
        self.rave_visits[new], self.rave_reward[new] = self.rave_visits[old], self.rave_reward[old]

    def clear_sums(self, edge: int) -> None:
        self.rave_visits[edge] = self.rave_reward[edge] = self.bias[edge] = 0.0

    def proof_of(self, edge: int) -> int:
        return self.proof[edge]

    def remember(self, key: int, node: int) -> None:
        """The entry is released, or on Arm a thread could find the node before its fields were written."""
        self.nodes[node].tag = key & TAG_MASK
        store_release(self.table, mix(key) & (self.table.length - 1), (key >> 32) << NODE_BITS | node)

    def recall(self, key: int) -> int:
        """The node of the position with this key, or NO_NODE."""
        entry = load_acquire(self.table, mix(key) & (self.table.length - 1))
        node = entry & NODE_MASK
        found = key and entry == (key >> 32) << NODE_BITS | node and self.nodes[node].tag == key & TAG_MASK
        return node if found else NO_NODE


@kernel
def ranked(score: float, offset: int) -> int:
    """A score and its edge as one integer, so that the best of many is a plain maximum. Ties go first."""
    return float_order(score) & ~OFFSET_MASK | OFFSET_MASK - offset


@kernel
def offset_of(rank: int) -> int:
    return OFFSET_MASK - (rank & OFFSET_MASK)
