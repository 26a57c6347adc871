"""Where each point of a board falls among the terminal's cells."""

from typing import NamedTuple, Self

from ...games import Game, Point
from ..look import Look
from .designs import Scale, design_for

LABEL = 3  # cells beside the board for a row's number


class Geometry(NamedTuple):
    columns: int
    rows: int
    scale: Scale
    far_labels: bool = True  # on the right and below, as well as on the left and above

    @classmethod
    def fit(cls, game: Game, look: Look, width: int, height: int) -> Self:
        """The largest that fits in so many cells, or else the smallest."""
        design = design_for(game)
        # A one-character stone would be lost on the largest scale.
        scales = design.scales if look.blocks or (design.letters and not look.ascii) else design.scales[-2:]
        choices = [cls(game.width, game.height, scale, far) for scale in scales for far in (True, False)]
        return next((each for each in choices if each.width <= width and each.height <= height), choices[-1])

    @property
    def left(self) -> int:
        """The cell of the first column's centre."""
        return LABEL + self.scale[0] // 2

    @property
    def top(self) -> int:
        return 1 + self.scale[1] // 2

    @property
    def width(self) -> int:
        return (
            self.cell((self.columns - 1, 0))[0] + self.scale[0] // 2 + 1 + (LABEL if self.far_labels else 1)
        )

    @property
    def height(self) -> int:
        return self.cell((0, self.rows - 1))[1] + self.scale[1] // 2 + 1 + self.far_labels

    def cell(self, point: Point) -> tuple[int, int]:
        return self.left + point[0] * self.scale[0], self.top + point[1] * self.scale[1]

    def point(self, x: int, y: int) -> Point | None:
        """The point nearest to a cell, unless the cell is off the board."""
        across, down = self.scale
        column, row = (x - self.left + (across - 1) // 2) // across, (y - self.top + down // 2) // down
        return (column, row) if 0 <= column < self.columns and 0 <= row < self.rows else None
