"""Tic-tac-toe needs no guide, as the solver soon proves all of it. It borrows the rest from Gomoku."""

from typing import TYPE_CHECKING

from ....games import TicTacToe
from .. import Openings, Profile
from ..gomoku.minimax import RowsEvaluation

if TYPE_CHECKING:
    from ..encoder import Encoder


class TicTacToeProfile(Profile):
    levels = ((3, 0), (17, 0), (5000, 0))  # the third is perfect, and so are all above it
    openings = Openings((1, 2, 3, 4), depth=9)
    minimax_depth = 9
    solvable = True
    evaluation = RowsEvaluation

    def encoder(self, game: TicTacToe) -> "Encoder":
        from ..gomoku.encoder import RowsEncoder

        return RowsEncoder(game)


PROFILE = TicTacToeProfile()
