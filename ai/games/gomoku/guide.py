"""Gomoku's guide. Threats give it proofs, and the network gives it priors and the value of a leaf."""

import math
from typing import Annotated, Any

from ....games import Game
from ....games.native import F32, I16, I64, Array, Random, kernel, struct
from ....games.position import BLACK, PASS_CODE, Moves, Trace
from ....games.rows.lines import STRIDE
from ....games.rows.position import RowsPosition
from ...mcts.guided import Guide, Ratings
from ...mcts.solver import UNKNOWN, is_loss, loss_in, one_move_earlier, win_in
from .fours import Fours
from .lines import ANYWHERE, CODES, MAKES_FIVE, is_barred, toggle
from .network import Network, install, shipped

# How many fours a search of them may follow up.
LEAF_BUDGET, ROOT_BUDGET = 40, 1000

SLIGHT = 1e-9  # the weight of a move that loses, beside the best move's 1
LOWEST_LOGIT = -11.0
LEAST_WEIGHT = math.exp(LOWEST_LOGIT)  # of any other move


@struct
class GomokuGuide(Guide[RowsPosition]):
    network: Network
    fours: Fours
    forced: Annotated[Array[I16], CODES]  # the blocks that `prove` has tried
    logits: Annotated[Array[F32], CODES]

    searches: I64  # begun so far

    def start(self, position: RowsPosition) -> None:
        self.network.start(position)
        self.fours.lines.lay_out(position)
        self.searches += 1

    def copy_from(self, other: Any) -> None:
        self.network.copy_from(other.network)
        if self.searches != other.searches:
            self.searches = other.searches
            self.fours.lines.copy_from(other.fours.lines)

    def play(self, position: RowsPosition, code: int) -> None:
        if code != PASS_CODE:
            self.network.add(position.to_move, code)
        position.play(code)

    def rate(self, position: RowsPosition, ratings: Ratings, depth: int) -> None:
        ratings.list_evenly(position)
        lines, color = self.fours.lines, position.to_move
        fives = lines.find(position, color, MAKES_FIVE, ANYWHERE, 0)
        if fives:
            self._single_out(ratings, fives, win_in(1), UNKNOWN)
            return
        fives = lines.find(position, 1 - color, MAKES_FIVE, ANYWHERE, 0)
        if fives:
            self._single_out(ratings, fives, UNKNOWN if fives == 1 else loss_in(2), loss_in(2))
            return
        if ratings.no_solver:
            self._weigh(position, ratings)
            return
        # Below the root, `prove` has looked for a win already.
        plies = self.fours.plies_to_win(position, color, ROOT_BUDGET, True) if depth == 0 else 0
        if plies:
            lines.points[0] = self.fours.win[0]
            self._single_out(ratings, 1, win_in(plies), UNKNOWN)
        else:
            self._prove_losses(position, ratings)
            self._weigh(position, ratings)

    def prove(self, position: RowsPosition) -> int:
        """Follow the forced blocks, and then look for a win by continuous fours."""
        lines, color = self.fours.lines, position.to_move
        if lines.find(position, color, MAKES_FIVE, ANYWHERE, 0):
            return win_in(1)
        blocks, fives = 0, lines.find(position, 1 - color, MAKES_FIVE, ANYWHERE, 0)
        while fives == 1 and not is_barred(position, color, lines.points[0]):
            self.forced[blocks] = lines.points[0]
            toggle(position, color, self.forced[blocks])
            fives = lines.find(position, color, MAKES_FIVE, self.forced[blocks], 0)
            blocks, color = blocks + 1, 1 - color
        if fives:
            proof = loss_in(2)
        else:
            plies = self.fours.plies_to_win(position, color, LEAF_BUDGET, False)
            proof = win_in(plies) if plies else UNKNOWN
        for index in range(blocks - 1, -1, -1):
            color, proof = 1 - color, one_move_earlier(proof, False)
            toggle(position, color, self.forced[index])
        return proof

    def evaluate(self, position: RowsPosition, random: Random, moves: Moves, trace: Trace) -> float:
        """Play out fives and forced blocks, and ask the network about the quiet position that is left."""
        lines = self.fours.lines
        while not position.is_over():
            color = position.to_move
            if not (
                lines.find(position, color, MAKES_FIVE, ANYWHERE, 0)
                or lines.find(position, 1 - color, MAKES_FIVE, ANYWHERE, 0)
            ):
                self.network.look(position)
                value = self.network.value()
                return value if color == BLACK else 1 - value
            if is_barred(position, color, lines.points[0]):
                return 0.0
            trace.record(color, lines.points[0])
            self.play(position, lines.points[0])
        return position.result()

    def _single_out(self, ratings: Ratings, count: int, proof: int, other_proof: int) -> None:
        """Only the first few of `lines.points` are worth playing."""
        for index in range(ratings.moves.count):
            ratings.weights[index], ratings.proofs[index] = SLIGHT, other_proof
        for chosen in range(count):
            for index in range(ratings.moves.count):
                if ratings.moves.codes[index] == self.fours.lines.points[chosen]:
                    ratings.weights[index], ratings.proofs[index] = 1.0, proof

    def _prove_losses(self, position: RowsPosition, ratings: Ratings) -> None:
        """If the opponent threatens to win by fours, every move that leaves such a win loses."""
        fours, color = self.fours, position.to_move
        threat = fours.plies_to_win(position, 1 - color, LEAF_BUDGET, False)
        if not threat:
            return
        fours.mark_defences(position, 1 - color)
        for index in range(ratings.moves.count):
            code, plies = ratings.moves.codes[index], threat
            if fours.may_defend[code]:
                toggle(position, color, code)
                is_four = fours.lines.find(position, color, MAKES_FIVE, code, 0)
                plies = 0 if is_four else fours.plies_to_win(position, 1 - color, LEAF_BUDGET, False)
                toggle(position, color, code)
            if plies:
                ratings.proofs[index] = loss_in(1 + plies)

    def _weigh(self, position: RowsPosition, ratings: Ratings) -> None:
        network, logits = self.network, self.logits
        network.look(position)
        if network.count == 0:
            _favour_the_centre(position, ratings)
            return
        for code in range(STRIDE * position.height):
            logits[code] = -math.inf
        for cell in range(network.count):
            logits[network.cells[cell]] = network.logit(cell)
        highest = -1e9
        for index in range(ratings.moves.count):
            if ratings.proofs[index] == UNKNOWN:
                highest = max(highest, logits[ratings.moves.codes[index]])
        for index in range(ratings.moves.count):
            logit = logits[ratings.moves.codes[index]] - highest
            if is_loss(ratings.proofs[index]):
                # Should all moves lose, one that gets in the way looks better than one that gives up.
                ratings.weights[index] = SLIGHT * (1 + self.fours.may_defend[ratings.moves.codes[index]])
            else:
                ratings.weights[index] = math.exp(logit) if logit > LOWEST_LOGIT else LEAST_WEIGHT


@kernel
def _favour_the_centre(position: RowsPosition, ratings: Ratings) -> None:
    for index in range(ratings.moves.count):
        row, column = divmod(ratings.moves.codes[index], STRIDE)
        distance = max(abs(2 * row + 1 - position.height), abs(2 * column + 1 - position.width))
        ratings.weights[index] = 1.0 if distance <= 2 else SLIGHT


def new_guide(game: Game) -> GomokuGuide:
    guide = GomokuGuide()
    install(guide.network, shipped())
    return guide
