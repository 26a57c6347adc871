"""Shows a position: on a board if it is one of our games, or else as the game prints itself."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from ...ai.teaching.positions import AnyGame, label
from ...games import Game
from ...games.text import printable
from ..board import Board, Mark, Overlay
from ..board.geometry import Geometry
from ..drawn import Drawn
from ..look import Look

PRINTOUT_WIDTH = 18  # at the least
LONGEST_PRINTOUT = 10_000  # characters


class Printout(Drawn):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.game = game

    def show(self, game: AnyGame, overlay: Overlay | None = None) -> None:
        self.game = game
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        return [each for line in _printed(self.game) for each in self.look.wrap(width, line)]


def stage_for(game: AnyGame) -> Board | Printout:
    return Board(game, cursor=False) if isinstance(game, Game) else Printout(game)


def stage_size(game: AnyGame, look: Look, width: int, height: int) -> tuple[int, int]:
    """The cells that the position takes, given this much room. It may need more."""
    if isinstance(game, Game):
        geometry = Geometry.fit(game, look, width, height)
        return geometry.width, geometry.height
    lines = _printed(game)
    return max(PRINTOUT_WIDTH, min(width, max(map(len, lines), default=0))), len(lines)


def numbered(game: AnyGame, line: Sequence[Any]) -> Overlay:
    """Marks the moves of a line, which `game` has had played, with 1, 2, 3…"""
    if not isinstance(game, Game):
        return Overlay()
    points = ((game.point_of(move), number) for number, move in enumerate(line, 1))
    marks = {point: Mark(str(number)) for point, number in points if point and game.stone_at(point) >= 0}
    return Overlay(marks=marks, hints=False)


def _printed(game: AnyGame) -> list[str]:
    if type(game).__str__ is object.__str__ and hasattr(game, "__dict__"):
        return [f"{name}: {label(value)[:200]}" for name, value in vars(game).items()]
    return printable(str(game)[:LONGEST_PRINTOUT]).split("\n")
