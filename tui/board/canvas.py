"""A grid of coloured characters, and the empty board drawn on it."""

import copy
import re
from functools import cache, lru_cache
from itertools import groupby, product
from typing import NamedTuple, Self

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from ...games import Game, Point
from ...games.design import Design, Palette, Sprite
from .geometry import Geometry

FAINT = "dim"  # the one ink that shows without colour
JOINTS = ("┌┬┐", "├┼┤", "└┴┘")


class Cell(NamedTuple):
    character: str
    ink: str
    ground: str
    effect: str = ""  # bold or underline


class Canvas:
    def __init__(self, game: Game, geometry: Geometry, design: Design, palette: Palette) -> None:
        self.geometry, self.palette = geometry, palette
        self.rows = [[Cell(" ", "", palette.surface)] * geometry.width for _ in range(geometry.height)]
        self._chequered = design.squares and geometry.solid
        self._label_edges(game)
        points = list(product(range(game.width), range(game.height)))
        if geometry.scale[1] == 1:
            for point in points:
                self.write(point, "·", palette.lines, effect="")
        elif self._chequered:
            for point in points:
                self._chequer(point)
        elif geometry.split:
            self._rule_between_rows()
        else:
            self._rule(design.squares)
        for point in () if design.squares else star_points(game.width, game.height):
            if geometry.split:
                self._deepen(point)
            else:
                self.write(point, "+" if geometry.scale[1] == 1 else "╋", palette.lines)

    def copy(self) -> Self:
        canvas = copy.copy(self)
        canvas.rows = [row[:] for row in self.rows]
        return canvas

    def put(self, x: int, y: int, text: str, ink: str, ground: str | None = None, effect: str = "") -> None:
        row = self.rows[y]
        for at, character in enumerate(text, x):
            row[at] = Cell(character, ink, ground or row[at].ground, effect)

    def write(
        self, point: Point, text: str, ink: str, ground: str | None = None, effect: str = "bold"
    ) -> None:
        x, y = self.geometry.cell(point)
        self.put(x - len(text) // 2, y, text, ink, ground, effect)

    def stamp(self, point: Point, sprite: Sprite, ink: str) -> None:
        (x, y), behind = self.geometry.cell(point), self.ground(point)
        for right, below, character, swapped in _parts(sprite):
            row = self.rows[y + below]
            if character == "█" and self.geometry.solid:  # as a ground, which no font leaves gaps in
                row[x + right] = Cell(" ", ink, ink)
            else:
                row[x + right] = Cell(character, behind, ink) if swapped else Cell(character, ink, behind)

    def caption(self, point: Point, character: str) -> None:
        """Unseen in the middle of a large piece, for whoever reads the screen as text."""
        x, y = self.geometry.cell(point)
        filled, ink, ground, _ = self.rows[y][x]
        color = ink if filled == "█" else ground
        self.rows[y][x] = Cell(character, color, color)

    def ground(self, point: Point) -> str:
        return self.palette.shade if self._chequered and sum(point) % 2 else self.palette.surface

    def light(self, point: Point, ground: str) -> None:
        """Change the colour of the board around a point, and leave what stands there."""
        old = self.ground(point)
        for y, at in product(self.geometry.lines_of(point), self.geometry.cells_of(point)):
            character, *colors, effect = self.rows[y][at]
            ink, behind = (ground if each == old else each for each in colors)
            self.rows[y][at] = Cell(character, ink, behind, effect)

    def _label_edges(self, game: Game) -> None:
        geometry, ink = self.geometry, self.palette.labels
        for column, y in product(range(game.width), (0, geometry.height - 1)[: 1 + geometry.far_labels]):
            self.put(geometry.cell((column, 0))[0], y, game.columns[column], ink)
        for row in range(game.height):
            label, y = game.row_label(row, game.height), geometry.cell((0, row))[1]
            self.put(int(game.height > 9), y, label.rjust(2), ink)
            if geometry.far_labels:
                self.put(geometry.width - 3 + (game.height < 10), y, label, ink)

    def _rule(self, squares: bool) -> None:
        """Lines through the points, or around them."""
        geometry, (across, down) = self.geometry, self.geometry.scale
        left, top = geometry.left - squares * across // 2, geometry.top - squares * down // 2
        wide, high = (geometry.columns - 1 + squares) * across, (geometry.rows - 1 + squares) * down
        for y, x in product(range(high + 1), range(wide + 1)):
            if x % across == 0 and y % down == 0:
                joint = JOINTS[(y > 0) + (y == high)][(x > 0) + (x == wide)]
                self.put(left + x, top + y, joint, self.palette.lines)
            elif x % across == 0 or y % down == 0:
                self.put(left + x, top + y, "─" if x % across else "│", self.palette.lines)

    def _rule_between_rows(self) -> None:
        """Where a point lies between two lines of text, the way through it is an underline."""
        geometry, across = self.geometry, self.geometry.scale[0]
        uprights = "▏".ljust(across) * (geometry.columns - 1)
        for y in range(2 * geometry.rows - 1):
            text, effect = uprights if y else " " * len(uprights), "" if y % 2 else "underline"
            self.put(geometry.left, geometry.top + y, text, self.palette.lines, effect=effect)
            self.put(geometry.left + len(text), geometry.top + y, "▏" * bool(y), self.palette.lines)

    def _deepen(self, point: Point) -> None:
        """Darken the lines where they cross."""
        x = self.geometry.cell(point)[0]
        for y, at in product(self.geometry.lines_of(point), (x - 1, x)):
            self.rows[y][at] = self.rows[y][at]._replace(ink=self.palette.black)

    def _chequer(self, point: Point) -> None:
        cells, surface, shade = self.geometry.cells_of(point), self.palette.surface, self.palette.shade
        if shade == surface:
            self.write(point, "·", self.palette.lines)
        elif sum(point) % 2:
            square = [Cell(" ", "", shade)] * len(cells)
            if not self.geometry.split:  # the column between two squares is half of each
                square[0], square[-1] = Cell("▌", surface, shade), Cell("▌", shade, surface)
            for y in self.geometry.lines_of(point):
                self.rows[y][cells.start : cells.stop] = square


def star_points(width: int, height: int) -> list[Point]:
    if min(width, height) < 9:
        return []
    near = 3 if min(width, height) >= 13 else 2
    across, down = [near, width - 1 - near], [near, height - 1 - near]
    centre = [(width // 2, height // 2)] if width % 2 and height % 2 else []
    if centre and min(width, height) >= 17:
        return list(product([*across, width // 2], [*down, height // 2]))
    return [*product(across, down), *centre]


@lru_cache(1024)
def strip_of(row: tuple[Cell, ...], colored: bool) -> Strip:
    runs = groupby(row, key=lambda cell: cell[1:])
    segments = [Segment("".join(cell[0] for cell in run), _style(*key, colored)) for key, run in runs]
    return Strip(segments, len(row))


@lru_cache(1024)
def _style(ink: str, ground: str, effect: str, colored: bool) -> Style:
    return Style.parse(
        f"{effect} {ink} on {ground}" if colored else FAINT if ink == FAINT else effect or "none"
    )


@cache
def _parts(sprite: Sprite) -> list[tuple[int, int, str, bool]]:
    """Each cell's place from the point's, its character, and whether its colours are swapped."""
    rows = [re.findall(r"\^?.", row) for row in sprite]
    return [
        (x - len(row) // 2, y - (len(rows) - 1) // 2, part[-1], len(part) == 2)
        for y, row in enumerate(rows)
        for x, part in enumerate(row)
        if part != " "
    ]
