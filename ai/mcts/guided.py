"""What `guided` changes in the textbook of `uct.py`, phase by phase, with the help of a game's `Guide`.

Each technique has a switch in `Settings`.
"""

import math
from typing import Annotated, Any, Generic, TypeVar

from ...games.native import F32, F64, I8, Array, Bool, Link, Random, Struct, struct
from ...games.native.bits import mix
from ...games.position import BLACK, MAX_MOVES, NOBODY, PASS_CODE, Moves, Position, Trace, reward_for
from .solver import back_up_proof, is_loss, is_win, one_move_later, reward_of, settle
from .tree import NO_NODE, ROOT, UNKNOWN, GuidedTree, Node, offset_of, ranked
from .uct import MAX_DEPTH, Simulation

UNTRIED = 1e9  # the bonus that puts an unvisited move first
NEVER = 2**31 - 1  # as a count of visits
LEFT_OUT = -1.0  # as a weight
RAVE_START = 8.0  # RAVE's mean begins as this many samples of the first-play urgency
MOST_SAMPLES = 1e6  # RAVE's 32-bit sums lose fractions beyond this, and by then it has long been outweighed

AnyPosition = TypeVar("AnyPosition", bound=Position)


@struct
class Ratings(Struct):
    """What a guide thinks of each move of a position."""

    no_solver: Bool  # then proofs are discarded, and a guide should not read deeply for them
    no_priors: Bool  # then the weights are discarded
    moves: Moves
    weights: Annotated[Array[F32], MAX_MOVES]  # positive; the priors are these, scaled to sum to 1
    proofs: Annotated[Array[I8], MAX_MOVES]  # for the mover, with the move itself counted among the plies

    def list_evenly(self, position: Position) -> None:
        self.moves.count = 0
        position.list_moves(self.moves)
        for index in range(self.moves.count):
            self.weights[index], self.proofs[index] = 1.0, UNKNOWN


@struct
class Guide(Struct, Generic[AnyPosition]):
    """How a game's knowledge reaches the search. This one knows nothing; a game's own does better.

    Each simulation has a guide to itself, which may keep state that follows the position.
    """

    plies: I8  # see `Settings`
    decided: Bool  # only the margin is still open, which a proof would hide: leaves are then just evaluated
    bias: F64  # the part of the last evaluation that is no real chance, such as a handicap's allowance
    understatement: F64  # of evaluations below this root; see `Child.understatement`

    def start(self, position: AnyPosition) -> None:
        """Set up the state for a new root."""

    def copy_from(self, other: Any) -> None:
        """Take the state of the root's guide, which is of the same class, as a simulation begins."""

    def play(self, position: AnyPosition, code: int) -> None:
        position.play(code)

    def rate(self, position: AnyPosition, ratings: Ratings, depth: int) -> None:
        """List and rate every move of a position `depth` plies below the root, and leave it unchanged."""
        ratings.list_evenly(position)

    def prove(self, position: AnyPosition) -> int:
        """The certain outcome of an unfinished leaf for its player to move, where that is quick to find."""
        return UNKNOWN

    def evaluate(self, position: AnyPosition, random: Random, moves: Moves, trace: Trace) -> float:
        """Black's expected reward at a leaf, from 0 to 1. It may play on, and records what it plays."""
        return position.playout(random, moves, trace)


@struct
class GuidedSimulation(Simulation):
    tree: Link[GuidedTree]  # pyright: ignore[reportIncompatibleVariableOverride]
    root_guide: Link[Guide[Position]]  # its state is that of `root`
    guide: Link[Guide[Position]]  # its state follows `position`

    bias: F64  # the part of `reward` that is no real chance
    ratings: Ratings
    marks: Annotated[Array[I8], PASS_CODE + 1]  # room for a note on each move

    # 1. Select.

    def select(self) -> None:
        """Go down to the end of the tree. A node on the way may gain moves, which compete at once."""
        self.return_to_root()
        self.descend_to_leaf()

    def return_to_root(self) -> None:
        self.begin()
        self.position.copy_from(self.root)
        self.guide.copy_from(self.root_guide)

    def descend_to_leaf(self) -> None:
        while self.node != NO_NODE and self.descend():
            pass

    def descend(self) -> bool:
        """Follow the best edge of the node and make its move. False if selection ends at the node."""
        tree, node, proof = self.tree, self.tree.nodes[self.node], UNKNOWN
        tree.lock(node)
        goes_on = self.enter(node)
        if goes_on:
            offset = self.best_edge(node)
            proof = tree.proof[node.first + offset]
            self.follow(node, offset)
        tree.unlock(node)
        if not goes_on:
            return False
        step = self.path[self.depth - 1]
        self.guide.play(self.position, step.move)
        if proof != UNKNOWN:
            self.node, self.proof = NO_NODE, one_move_later(proof, self.position.to_move == step.mover)
        elif self.node == NO_NODE and tree.params.transpositions:
            known = tree.recall(self.position.key())
            self.node = NO_NODE if known == NO_NODE else tree.link(step, known)
        return True

    def enter(self, node: Node) -> bool:
        """Give a locked node the edges that it is due, and say whether the path goes on from it."""
        if node.proof == UNKNOWN and (node.count == 0 or node.visits >= node.widen_at):
            if not self.can_rate_moves():
                return False
            self.widen(node)
        self.proof = node.proof
        return node.proof == UNKNOWN and node.count > 0 and self.depth < MAX_DEPTH

    def best_edge(self, node: Node) -> int:
        best, first, proofs = 0, node.first, self.tree.proof
        urgency, parent_term = self.first_play_urgency(node), self.parent_term(node)
        for offset in range(node.count):
            value, bonus = self.value_and_bonus(first + offset, urgency, parent_term)
            # At c = 0 a move that has only lost scores 0, and must still come before a proven loss.
            tiebreak = 1e-100 if proofs[first + offset] == UNKNOWN else 0.0
            best = max(best, ranked(value + bonus + tiebreak, offset))
        return offset_of(best)

    def selects_with_priors(self) -> bool:
        """It does if something other than a visit can tell one untried move from another."""
        params = self.tree.params
        return params.priors | params.rave

    def first_play_urgency(self, node: Node) -> float:
        """The value of an untried move (Gelly and Wang, 2006). Here: its parent's mean, less `caution`."""
        mean = node.reward / node.visits if node.visits else 0.5
        return min(max(mean - self.tree.params.caution, 0.0), 1.0)

    def parent_term(self, node: Node) -> float:
        """How the parent's visits enter the bonus: as √N in PUCT, and as √(ln N) in the textbook."""
        return (
            math.sqrt(max(node.visits, 1)) if self.selects_with_priors() else self.tree.sqrt_log(node.visits)
        )

    def value_and_bonus(self, edge: int, urgency: float, parent_term: float) -> tuple[float, float]:
        """The selection formula. PUCT is from Rosin (2011), in the form of Silver and others (2016)."""
        tree = self.tree
        c, visits, proof = tree.params.c, tree.visits[edge], tree.proof[edge]
        if self.selects_with_priors():
            value, bonus = self.rave_value(edge, urgency), c * parent_term * tree.prior[edge] / (1 + visits)
        elif visits:
            value = tree.reward[edge] / visits
            bonus = self.formula.bonus(c, value, parent_term, 1 / math.sqrt(visits))
        else:
            value, bonus = 0.0, UNTRIED
        # A proven move has nothing left to explore.
        return (value, bonus) if proof == UNKNOWN else (reward_of(proof), 0.0)

    def rave_value(self, edge: int, urgency: float) -> float:
        """V, which is Q with RAVE's samples as extra visits, though never more than `rave_visits` of them.

        With RAVE off it is Q, or the first-play urgency before the first visit.
        """
        tree, params = self.tree, self.tree.params
        start = RAVE_START if params.rave else 1e-12
        samples = tree.rave_visits[edge] + start
        worth = params.rave_visits / (params.rave_visits + samples)
        reward = tree.reward[edge] + worth * (tree.rave_reward[edge] + start * urgency)
        return reward / (tree.visits[edge] + worth * samples)

    # 2. Expand.

    def expand(self) -> None:
        """Give a leaf that has had enough visits a node with its likeliest moves, and follow the best."""
        tree, position = self.tree, self.position
        if self.proof == UNKNOWN and self.node == NO_NODE:
            step = self.path[self.depth - 1]
            visits, _ = tree.counts_of(step)
            if visits >= tree.params.expand and not position.is_over() and self.can_rate_moves():
                self.node = tree.add_node(step, position.to_move, UNKNOWN)
                if self.node != NO_NODE and tree.params.transpositions:
                    tree.remember(position.key(), self.node)
        if self.proof == UNKNOWN and self.node != NO_NODE:
            self.descend()

    def can_rate_moves(self) -> bool:
        """A guide always can. A network may have to be run first."""
        return True

    def rate_moves(self) -> None:
        self.ratings.no_priors = not self.tree.params.priors
        self.guide.rate(self.position, self.ratings, self.depth)

    def widen(self, node: Node) -> None:
        """Progressive widening (Coulom, 2007): a node gets its likeliest moves, and more as it is visited.

        The root gets all, so that people see all.
        """
        tree, params, ratings = self.tree, self.tree.params, self.ratings
        ratings.no_solver = not params.solver
        self.rate_moves()
        total = self.apply_switches()
        if self.depth > 0:
            self.leave_out_decided()
        else:
            self.update_root_edges(node, total)
        node.legal = node.count + self.leave_out_present(node)

        wanted = node.legal
        if params.widening and self.depth > 0:
            # It opens more than it has earned, as each widening rates the moves anew and moves the block.
            earned = int(params.width * max(node.visits, 1) ** params.growth)
            wanted = min(wanted, max(earned, node.count) * 3 // 2 + 1)
        if wanted > node.count and not tree.grow(node, wanted - node.count):
            return
        while node.count < wanted:
            index = self.likeliest_move()
            edge = tree.add_edge(node, ratings.moves.codes[index])
            tree.prior[edge], tree.proof[edge] = ratings.weights[index] / total, ratings.proofs[index]
            tree.clear_sums(edge)
            ratings.weights[index] = LEFT_OUT
        earned_at = ((node.count + 1) / params.width) ** (1 / params.growth)
        node.widen_at = NEVER if node.count == node.legal else int(min(earned_at, NEVER - 1))
        settle(tree, node)

    def apply_switches(self) -> float:
        """Discard or blur the ratings as the settings say, and return the sum of the weights."""
        params, ratings, random, total = self.tree.params, self.ratings, self.random, 0.0
        for index in range(ratings.moves.count):
            if not params.priors:
                ratings.weights[index] = 1.0 + 1e-3 * random.fraction()  # even, in a random order
            if params.blur:
                error = 2.0 * (random.fraction() + random.fraction() + random.fraction() - 1.5)
                ratings.weights[index] = min(ratings.weights[index] * math.exp(params.blur * error), 1e30)
            if not params.solver:
                ratings.proofs[index] = UNKNOWN
            total += ratings.weights[index]
        return total

    def update_root_edges(self, root: Node, total: float) -> None:
        """A guide may look harder at the root than it did when the node lay deep in an earlier tree."""
        tree, ratings = self.tree, self.ratings
        for edge in range(root.first, root.first + root.count):
            for index in range(ratings.moves.count):
                if ratings.moves.codes[index] == tree.move[edge]:
                    tree.prior[edge] = ratings.weights[index] / total
                    if ratings.proofs[index] != UNKNOWN:
                        tree.proof[edge] = ratings.proofs[index]

    def leave_out_decided(self) -> None:
        """Store no losing move while there is another, and nothing beside a winning one."""
        ratings, best, all_lose = self.ratings, 0, True
        for index in range(ratings.moves.count):
            all_lose &= is_loss(ratings.proofs[index])
            if ratings.proofs[index] > ratings.proofs[best]:
                best = index
        decided = all_lose or is_win(ratings.proofs[best])
        for index in range(ratings.moves.count):
            if index != best if decided else is_loss(ratings.proofs[index]):
                ratings.weights[index] = LEFT_OUT

    def leave_out_present(self, node: Node) -> int:
        """Leave out the moves that the node has already, and count the rest."""
        ratings, present, rest = self.ratings, self.marks, 0
        if node.count:
            for code in range(PASS_CODE + 1):
                present[code] = 0
            for edge in range(node.first, node.first + node.count):
                present[self.tree.move[edge]] = 1
        for index in range(ratings.moves.count):
            if node.count and present[ratings.moves.codes[index]]:
                ratings.weights[index] = LEFT_OUT
            if ratings.weights[index] != LEFT_OUT:
                rest += 1
        return rest

    def likeliest_move(self) -> int:
        best, ratings = 0, self.ratings
        for index in range(ratings.moves.count):
            best = max(best, ranked(ratings.weights[index], index))
        return offset_of(best)

    # 3. Simulate.

    def simulate(self, trace: Trace | None) -> None:
        """Prove the leaf, or else have the guide evaluate it. RAVE needs the moves, so all are recorded."""
        self.prove_leaf()
        self.evaluate_leaf()

    def prove_leaf(self) -> None:
        position = self.position
        self.leaf_mover, self.bias = position.to_move, 0.0
        if self.tree.params.solver and self.proof == UNKNOWN and not self.guide.decided:
            self.proof = self.final_proof() if position.is_over() else self.guide.prove(position)

    def evaluate_leaf(self) -> None:
        if self.proof != UNKNOWN:
            self.reward = self.proven_reward()
        elif self.tree.params.playouts:
            reward = self.guide.evaluate(self.position, self.random, self.moves, self.trace)
            whim = self.whim(reward)
            self.reward, self.bias = reward + whim, self.guide.bias + whim
        else:
            self.reward = self.position.playout(self.random, self.moves, self.trace)

    def whim(self, reward: float) -> float:
        """An evaluation has no luck in it, so without a whim for each first move all games would go alike."""
        liking = (mix(self.tree.seed + self.path[0].offset) >> 56) / 255 - 0.5
        return self.tree.params.whim * liking * 4 * reward * (1 - reward)

    # 4. Back up.

    def back_up(self) -> None:
        self.back_up_guided()

    def back_up_guided(self) -> None:
        self.credit_path()
        back_up_proof(self.tree, self.path, self.depth, self.proof, self.leaf_mover)
        if self.tree.params.rave:
            self.back_up_rave()
        if self.bias != 0:
            self.back_up_bias()

    def back_up_rave(self) -> None:
        """RAVE: credit a move whenever its player was the first to play it later in the simulation.

        From Gelly and Silver, "Combining Online and Offline Knowledge in UCT" (2007).
        """
        tree, first_player, trace = self.tree, self.marks, self.trace
        for code in range(PASS_CODE):
            first_player[code] = NOBODY
        for index in range(trace.count - 1, -1, -1):  # backwards, so that the earliest move is written last
            first_player[trace.codes[index]] = trace.movers[index]
        for depth in range(self.depth - 1, -1, -1):
            step = self.path[depth]
            node, mover = tree.nodes[step.node], step.mover
            reward = reward_for(mover, self.reward)
            first_player[step.move] = mover
            first_player[PASS_CODE] = NOBODY
            tree.lock(node)
            for edge in range(node.first, node.first + node.count):
                played = first_player[tree.move[edge]] == mover
                samples = 1.0 if played & (tree.rave_visits[edge] < MOST_SAMPLES) else 0.0
                tree.rave_visits[edge] += samples
                tree.rave_reward[edge] += samples * reward
            tree.unlock(node)

    def back_up_bias(self) -> None:
        """Sum apart what the search adds to a reward for its own ends: a handicap's allowance, or a whim.

        Selection needs it, but it is no part of anyone's chances, so reports leave it out of Q.
        """
        tree = self.tree
        for depth in range(self.depth):
            step = self.path[depth]
            node = tree.nodes[step.node]
            tree.lock(node)
            tree.bias[node.first + step.offset] += self.bias if step.mover == BLACK else -self.bias
            tree.unlock(node)

    # Setting up and reporting.

    def open_root(self) -> None:
        self.root_guide.start(self.root)
        self.return_to_root()
        self.widen(self.tree.nodes[ROOT])
        self.moves_of(self.root)

    def terms(self, node: Node, edge: int) -> tuple[float, float]:
        return self.value_and_bonus(edge, self.first_play_urgency(node), self.parent_term(node))

    def formula_text(self) -> str:
        """Only the textbook selects by Q itself. V is Q with all else that a guided search knows."""
        return f"V + {'c·P·√N / (1 + n)' if self.selects_with_priors() else self.formula.bonus_text}"
