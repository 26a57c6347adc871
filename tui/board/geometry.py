"""Where each point of a board falls among the terminal's cells."""

from typing import NamedTuple, Self

from ...games import Game, Point
from ...games.design import Scale
from ..look import Look

LABEL = 3  # cells beside the board for a row's number


class Geometry(NamedTuple):
    columns: int
    rows: int
    scale: Scale
    solid: bool  # stones are discs built from coloured blocks, not single characters
    far_labels: bool  # on the right and below, as well as on the left and above

    @classmethod
    def fit(cls, game: Game, look: Look, width: int, height: int) -> Self:
        """The largest that fits in so many cells, or else the smallest."""
        design = game.design
        large = look.stones != "plain" and (not look.ascii if design.letters else look.blocks)
        # A disc two lines high has no middle cell for a mark or a label, and its grid needs underlines.
        lowest_disc = 2 if look.stones == "large" else 3
        discs = large and not design.letters
        choices = [
            cls(game.width, game.height, scale, discs and scale[1] >= lowest_disc, far_labels)
            for scale in (design.scales if large else design.scales[-2:])
            for far_labels in (True, False)
        ]
        return next((each for each in choices if each.width <= width and each.height <= height), choices[-1])

    @property
    def split(self) -> bool:
        """Whether each point lies where four cells meet. Its own is then the upper right one."""
        return self.solid and self.scale[1] % 2 == 0

    @property
    def left(self) -> int:
        """The first point's cell, with `top`."""
        return LABEL + self.scale[0] // 2

    @property
    def top(self) -> int:
        return 1 + self.scale[1] // 2 - self.split

    @property
    def width(self) -> int:
        return LABEL + self.columns * self.scale[0] + (not self.split) + (LABEL if self.far_labels else 1)

    @property
    def height(self) -> int:
        return self.top + (self.rows - 1) * self.scale[1] + self.scale[1] // 2 + 1 + self.far_labels

    def cell(self, point: Point) -> tuple[int, int]:
        return self.left + point[0] * self.scale[0], self.top + point[1] * self.scale[1]

    def cells_of(self, point: Point) -> range:
        """Across a point, from where its opening bracket stands to its closing one."""
        x, reach = self.cell(point)[0], self.scale[0] // 2
        reach = reach if self.solid else max(1, reach - 1)
        return range(x - reach, x + reach + (not self.split))

    def lines_of(self, point: Point) -> range:
        """The lines of text that belong to a point alone."""
        y, spare = self.cell(point)[1], (self.scale[1] - 1) // 2
        return range(y - spare, y + spare + 1 + self.split)

    def point(self, x: int, y: int) -> Point | None:
        """The point nearest to a cell, unless the cell is off the board."""
        across, down = self.scale
        column, row = (x - self.left + (across - 1) // 2 + self.split) // across, (y - 1) // down
        return (column, row) if 0 <= column < self.columns and 0 <= row < self.rows else None
