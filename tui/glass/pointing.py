"""The base of the views in which a person points at the board."""

from typing import ClassVar

from textual.binding import BindingType

from ...ai.teaching.lab import Lab
from ...games import Game, Point
from ..board import Board
from ..board_screen import cursor_keys
from .screen import GlassScreen, View


class PointingScreen(GlassScreen[View]):
    BINDINGS: ClassVar[list[BindingType]] = cursor_keys(arrows=True)
    SIDE = 33

    def __init__(self, lab: Lab, cursor: Point | None = None) -> None:
        super().__init__(lab)
        assert isinstance(lab.game, Game) and isinstance(self.stage, Board)
        self.game, self.board = lab.game, self.stage
        self.board.place_cursor(cursor or self.board.cursor)

    @property
    def pointed_at(self) -> str:
        return self.game.move_at(self.board.cursor)

    def action_cursor(self, right: int, down: int) -> None:
        self.board.move_cursor(right, down)
        self.redraw()
