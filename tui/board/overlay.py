"""What a board can show on top of the position."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from ...games import Game, Point
from ...games.score import Score


class Mark(NamedTuple):
    label: str = ""  # the smallest board has room for two cells, the others for three
    tint: float | None = None  # from 0, cold, to 1, hot. Without colour only the label shows


@dataclass(frozen=True)
class Overlay:
    ranks: Sequence[str] = ()  # candidate moves, best first, marked 1, 2, 3…
    stale: bool = False  # the ranks are those of the move just played, and so are marked faintly
    line: Sequence[str] = ()  # moves to play out on the board, numbered
    territory: Mapping[Point, int] = field(default_factory=dict)  # BLACK or WHITE
    dead: Collection[Point] = ()
    marks: Mapping[Point, Mark] = field(default_factory=dict)
    hints: bool = True  # legal or forbidden points, in the games that mark them

    @classmethod
    def counted(cls, game: Game, score: Score) -> Self:
        owned = (
            (game.point_of(move), color) for color, moves in enumerate(score.territory) for move in moves
        )
        dead = set(filter(None, map(game.point_of, score.dead)))
        gaps = {point: Mark("!", 1.0) for point in map(game.point_of, score.gaps) if point}
        return cls(territory={point: color for point, color in owned if point}, dead=dead, marks=gaps)
