"""Turns leads in discs into what the search needs: rewards, priors and proofs."""

import math
from typing import Any

from ....games import Game
from ....games.native import Random, kernel, struct
from ....games.othello.position import OthelloPosition, after, final_lead, open_squares
from ....games.position import BLACK, PASS_CODE, Moves, Trace
from ...mcts.guided import Guide, Ratings
from ...mcts.solver import DRAW, FAR, UNKNOWN, loss_in, win_in
from .evaluation import empty_count, load_weights, use_weights
from .lookahead import BEYOND, UNFINISHED, UNLIMITED, Lookahead

# Stages of the game at the root, in empty squares.
ENDING = 26  # from here the root's priors look further ahead, as they will choose among proven moves
COUNTABLE = 20  # from here it tries to find the root's best final count

# And at a leaf.
PROVEN_LEAF = 10  # from here it is won, drawn or lost
COUNTED_LEAF = 7  # from here the exact count costs about as much as a simulation

VERDICT_DEPTH = 4  # plies, for telling whether the game is decided
ENDING_DEPTH = 6
ROOT_ALLOWANCE = 800_000  # positions: about as long as a stop may be kept waiting

# In discs.
FAIR_LEAD = 6.0  # is worth a reward of 0.75
DECIDED = 10.0
PRIOR_SPREAD = 3.0  # a move that looks this much worse has a prior e times smaller

LEAST_WEIGHT = 0.005  # beside the best move's 1, so that every move is tried in the end


@kernel
def _proof_of(score: float, plies: int) -> int:
    if score == UNFINISHED:
        return UNKNOWN
    return DRAW if score == 0 else win_in(plies) if score > 0 else loss_in(plies)


@struct
class OthelloGuide(Guide[OthelloPosition]):
    lookahead: Lookahead

    def start(self, position: OthelloPosition) -> None:
        own, other = position.sides()
        self.lookahead.era += 1
        # A proof makes all wins alike, and all losses. Once the game is decided, the margin matters more.
        self.decided = abs(self._estimate(own, other, VERDICT_DEPTH)) >= DECIDED

    def copy_from(self, other: Any) -> None:
        self.lookahead.era, self.decided = other.lookahead.era, other.decided

    def rate(self, position: OthelloPosition, ratings: Ratings, depth: int) -> None:
        ratings.list_evenly(position)
        own, other = position.sides()
        empties, count = empty_count(own, other), ratings.moves.count
        # The weights are leads in discs until the last step.
        thorough = depth == 0 and not ratings.no_solver
        plies = ENDING_DEPTH if thorough and empties <= ENDING else max(self.plies - 2, 0)
        proves = depth == 0 or not self.decided
        for index in range(count):
            theirs, ours = _after_any(own, other, ratings.moves.codes[index])
            ratings.weights[index] = -self._estimate(theirs, ours, plies)
            if proves and not open_squares(theirs, ours) and not open_squares(ours, theirs):
                ratings.proofs[index] = _proof_of(1.0 * final_lead(ours, theirs), 1)
        if thorough and empties <= COUNTABLE:
            self._count_out(own, other, ratings)
        best = _highest(ratings)
        for index in range(count):
            ratings.weights[index] = LEAST_WEIGHT + math.exp((ratings.weights[index] - best) / PRIOR_SPREAD)

    def prove(self, position: OthelloPosition) -> int:
        own, other = position.sides()
        if empty_count(own, other) > PROVEN_LEAF:
            return UNKNOWN
        self.lookahead.allowance = UNLIMITED
        return _proof_of(self.lookahead.search(own, other, empty_count(own, other), -1.0, 1.0), FAR)

    def evaluate(self, position: OthelloPosition, random: Random, moves: Moves, trace: Trace) -> float:
        if position.is_over() and not self.decided:
            return position.result()
        own, other = position.sides()
        empties = empty_count(own, other)
        lead = self._estimate(own, other, empties if empties <= COUNTED_LEAF else self.plies)
        # The curve never flattens out, so one more disc is always worth something.
        advantage = 0.5 * lead / (abs(lead) + FAIR_LEAD)
        return 0.5 + advantage if position.to_move == BLACK else 0.5 - advantage

    def _estimate(self, own: int, other: int, depth: int) -> float:
        self.lookahead.allowance = UNLIMITED
        return self.lookahead.search(own, other, depth, -BEYOND, BEYOND)

    def _count_out(self, own: int, other: int, ratings: Ratings) -> None:
        """Find the move with the best final count and prove what each move leads to, if that is quick."""
        lookahead, depth = self.lookahead, empty_count(own, other)
        lookahead.allowance = ROOT_ALLOWANCE
        score, chosen = lookahead.solve(own, other, _highest(ratings))
        if score == UNFINISHED:
            return
        for index in range(ratings.moves.count):
            code, bound = ratings.moves.codes[index], score
            if code == chosen or ratings.moves.count == 1:
                ratings.weights[index] = score
            else:
                ratings.weights[index] = min(ratings.weights[index], score - 1)
                if score >= 0:
                    theirs, ours = after(own, other, code)
                    bound = lookahead.search(theirs, ours, depth - 1, -1.0, 1.0)
                    bound = bound if bound == UNFINISHED else -bound
            if ratings.proofs[index] == UNKNOWN:
                ratings.proofs[index] = _proof_of(bound, FAR)


@kernel
def _after_any(own: int, other: int, code: int) -> tuple[int, int]:
    return (other, own) if code == PASS_CODE else after(own, other, code)


@kernel
def _highest(ratings: Ratings) -> float:
    highest = -BEYOND
    for index in range(ratings.moves.count):
        highest = max(highest, ratings.weights[index])
    return highest


def new_guide(game: Game) -> OthelloGuide:
    guide = OthelloGuide(plies=1)
    use_weights(guide.lookahead.evaluation, load_weights())
    return guide
