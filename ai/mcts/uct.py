"""Textbook UCT, from Kocsis and Szepesvári, "Bandit based Monte-Carlo Planning" (2006).

Each simulation selects a path down the tree, expands the tree by one move, simulates the rest of the game at
random, and backs the result up the path. A reward is 1 for a win, 0.5 for a draw and 0 for a loss.

A node is a position, and an edge is a move from it. Three things can be skipped on a first reading. Locks
and virtual loss do nothing unless threads share the tree. A proof is the known result of a finished game. A
trace is the list of a playout's moves, which the stepper shows.

This code is compiled for our own games, and runs as plain Python for any other.
"""

import math
from typing import Annotated

from ...games.native import F64, I8, I32, I64, Array, Link, Random, Struct, kernel, struct
from ...games.position import Moves, Position, Trace, reward_for
from .solver import ended_with, reward_of
from .tree import NO_NODE, ROOT, UNKNOWN, Node, Step, TextbookTree, offset_of, ranked

SELECT, EXPAND, SIMULATE, BACK_UP = range(4)

MAX_DEPTH = 512  # a path this long is played out where it stands
MANY_EDGES = 16  # from here on, it pays to compare scores in vectors
MOST_SPARE = 255  # places for edges that a node can have in hand
# Each is a prime above any count of moves, so stepping by it visits every move once.
STRIDES = (7919, 104729, 611953, 1299709, 2750159, 4256233, 5800079, 7368787)


@kernel
def run(simulation: "Simulation") -> None:
    """The search loop, for every engine. It stops when the simulations that were asked for are done."""
    while simulation.tree.wants_simulation():
        simulation.select()
        simulation.expand()
        simulation.simulate(None)
        simulation.back_up()


@struct
class Ucb1(Struct):
    """The selection formula, from Auer, Cesa-Bianchi and Fischer (2002).

    For another formula, write a class with these two members, and name it in `search.new_simulations`.
    Selection, the panel and the stepper then all follow it. In its text, c, N, n and Q stand for numbers.
    """

    bonus_text = "c·√(ln N / n)"

    def bonus(self, c: float, q: float, sqrt_log_parent_visits: float, inverse_sqrt_visits: float) -> float:
        """What is added to a move's mean reward q, for exploring. The sum must not be negative.

        It is large for a move that has had few visits, n, of its parent's N. Square roots are slow, so
        the tree keeps √(ln N) and 1/√n ready.
        """
        return c * sqrt_log_parent_visits * inverse_sqrt_visits


@struct
class Simulation(Struct):
    """The four phases, and what each leaves for the next. A thread uses one of these again and again."""

    tree: Link[TextbookTree]
    formula: Link[Ucb1]
    root: Link[Position]  # the position that is being searched
    position: Link[Position]  # a copy to play on

    random: Random
    finished: I64  # how many simulations it has backed up
    node: I32  # the node at the end of the path, or NO_NODE if the last edge has none
    depth: I32  # the length of the path
    reward: F64  # Black's
    proof: I8  # the leaf's outcome for `leaf_mover`, if that is certain; see `solver`
    leaf_mover: I8
    path: Annotated[Array[Step], MAX_DEPTH]
    trace: Trace  # the moves of the playout, where they are recorded
    moves: Moves  # room to list a position's moves

    # 1. Select.

    def select(self) -> None:
        """From the root, follow the best edge for as long as every move of the node has been tried."""
        tree, position = self.tree, self.position
        self.begin()
        while self.node != NO_NODE and self.depth < MAX_DEPTH:
            node = tree.nodes[self.node]
            if not node.is_fully_expanded():
                self.proof, self.leaf_mover = node.proof, node.mover
                break
            tree.lock(node)
            self.follow(node, self.best_edge(node))
            tree.unlock(node)
        # Choosing needed only the counts. Now make the moves, unless they are known to end the game.
        if self.proof == UNKNOWN:
            position.copy_from(self.root)
            for depth in range(self.depth):
                position.play(self.path[depth].move)

    def begin(self) -> None:
        self.node, self.depth, self.proof, self.trace.count = ROOT, 0, UNKNOWN, 0

    def best_edge(self, node: Node) -> int:
        """Which of the node's edges has the highest score, as an offset from its first. Ties go first."""
        first, best, highest = node.first, 0, -1.0
        c, sqrt_log = self.tree.params.c, self.tree.sqrt_log(node.visits)
        if node.count < MANY_EDGES:
            for offset in range(node.count):
                score = self.score(first + offset, c, sqrt_log)
                if score > highest:
                    best, highest = offset, score
            return best
        for offset in range(node.count):  # the same choice, in a form that the compiler can vectorise
            best = max(best, ranked(self.score(first + offset, c, sqrt_log), offset))
        return offset_of(best)

    def score(self, edge: int, c: float, sqrt_log: float) -> float:
        q = self.tree.mean[edge]
        return q + self.formula.bonus(c, q, sqrt_log, self.tree.inverse_sqrt_visits[edge])

    def follow(self, node: Node, offset: int) -> None:
        """Add an edge of a locked node to the path."""
        tree, step, edge = self.tree, self.path[self.depth], node.first + offset
        step.node, step.offset, step.move, step.mover = self.node, offset, tree.move[edge], node.mover
        tree.add_virtual_loss(edge)
        self.node, self.depth = tree.child[edge], self.depth + 1

    # 2. Expand.

    def expand(self) -> None:
        """Add one untried move to the tree, and make it."""
        tree, position, depth = self.tree, self.position, self.depth
        if self.node == NO_NODE:  # an edge gets its node only when the search goes beyond it
            if position.is_over():
                self.proof, self.leaf_mover = self.final_proof(), position.to_move
                if self.proof == UNKNOWN:
                    return
            self.node = tree.add_node(self.path[depth - 1], position.to_move, self.proof)
        if self.proof != UNKNOWN or self.node == NO_NODE or depth == MAX_DEPTH:
            return  # the game is over, or the tree or the path is full
        node = tree.nodes[self.node]
        tree.lock(node)
        if node.is_fully_expanded():  # another thread has just taken the last untried move
            self.follow(node, self.best_edge(node))
        elif self.add_untried_move(node):
            self.follow(node, node.count - 1)
        tree.unlock(node)
        if self.depth > depth:
            position.play(self.path[depth].move)

    def add_untried_move(self, node: Node) -> bool:
        """Give a node an edge for its next move, in a random order of its own. False if the tree is full."""
        moves = self.moves_of(self.position)
        if node.count == 0:
            node.legal, node.tag = moves.count, self.random.bits()
        if node.spare == 0:
            more = min(max(2, node.count), node.legal - node.count, MOST_SPARE)
            if not self.tree.grow(node, more):
                return False
            node.spare = more
        node.spare -= 1
        start, stride = node.tag >> 3, STRIDES[node.tag & 7]
        self.tree.add_edge(node, moves.codes[(start + node.count * stride) % moves.count])
        return True

    def moves_of(self, position: Position) -> Moves:
        self.moves.count = 0
        position.list_moves(self.moves)
        return self.moves

    def final_proof(self) -> int:
        """The outcome of a finished game, or UNKNOWN if its count is only an estimate."""
        position = self.position
        if not position.is_exact():
            return UNKNOWN
        # With no move left to make, a playout only counts the result.
        return ended_with(reward_for(position.to_move, position.playout(self.random, self.moves, self.trace)))

    # 3. Simulate.

    def simulate(self, trace: Trace | None) -> None:
        """Play random moves to the end of the game. The stepper has them recorded in `trace`."""
        if self.proof == UNKNOWN:
            self.reward = self.position.playout(self.random, self.moves, trace)
        else:
            self.reward = self.proven_reward()

    def proven_reward(self) -> float:
        return reward_for(self.leaf_mover, reward_of(self.proof))

    # 4. Back up.

    def back_up(self) -> None:
        self.credit_path()  # other engines back up more than this

    def credit_path(self) -> None:
        """Give each edge of the path one more visit, and the reward of the player who made its move."""
        tree = self.tree
        for depth in range(self.depth):
            step = self.path[depth]
            tree.credit(tree.nodes[step.node], step.offset, reward_for(step.mover, self.reward))
        self.finished += 1

    # That is the whole algorithm. The rest is for setting a search up and reporting on it.

    def open_root(self) -> None:
        """Leave the moves of a new root in `moves`."""
        self.moves_of(self.root)

    def terms(self, node: Node, edge: int) -> tuple[float, float]:
        """The value and the bonus that `best_edge` adds up, at full precision."""
        tree = self.tree
        visits, sqrt_log = max(tree.visits[edge], 1), tree.sqrt_log(node.visits)
        q = tree.reward[edge] / visits
        return q, self.formula.bonus(tree.params.c, q, sqrt_log, 1 / math.sqrt(visits))

    def formula_text(self) -> str:
        return f"Q + {self.formula.bonus_text}"

    def line(self) -> list[int]:
        """The moves of the path."""
        return [self.path[depth].move for depth in range(self.depth)]
