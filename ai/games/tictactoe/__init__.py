"""Tic-tac-toe needs no guide, as the solver soon proves all of it. It borrows the rest from Gomoku."""

from .. import Openings, Profile, lazy
from ..gomoku import RowsEvaluation

PROFILE = Profile(
    levels=((3, 0), (17, 0), (5000, 0)),  # the third is perfect, and so are all above it
    encoder=lazy("gomoku.encoder:RowsEncoder"),
    evaluation=RowsEvaluation,
    minimax_depth=9,
    openings=Openings((1, 2, 3, 4), depth=9),
    solvable=True,
)
