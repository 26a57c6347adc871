"""Paints a position, and the marks on it, into a grid of coloured characters."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby, product

from rich.segment import Segment
from rich.style import Style
from textual.color import Gradient
from textual.strip import Strip

from ...games import BLACK, NOBODY, Game, IllegalMove, Point
from ..look import Look
from .designs import Sprite, design_for
from .geometry import Geometry
from .overlay import Overlay

Cell = tuple[str, str, str, bool]  # character, its colour, the colour behind it, and whether it is bold

LONGEST_LINE = 9  # so that each number is one digit
JOINTS = ("┌┬┐", "├┼┤", "└┴┘")
HEAT = Gradient.from_colors(
    "#5f87d7", "#afd7ff", "#ffffd7", "#ffaf5f", "#ff5f00"
)  # safe for colour blindness
HEAT_16 = ("bright_blue", "cyan", "white", "bright_yellow", "bright_red")
# Ink and ground, with 256 colours and with 16.
BEST = (("#ffffff", "#005faf"), ("bright_white", "blue"))
CANDIDATE = (("#00005f", "#afd7ff"), ("black", "cyan"))
WARNING = ("#d70000", "red")


class Painter:
    def __init__(self, game: Game, look: Look, geometry: Geometry) -> None:
        self.game, self.look, self.geometry = game, look, geometry
        self.design = design_for(game)
        self.few_colors = look.colors <= 16
        self.palette = self.design.palette_16 if self.few_colors else self.design.palette
        self.small = geometry.scale[1] == 1
        self.solid = look.blocks and not self.design.letters and not self.small  # text can go inside a stone
        self.cells = [
            [(" ", "", self.palette.surface, False)] * geometry.width for _ in range(geometry.height)
        ]
        self.stones: dict[Point, int] = {}
        self._paint_labels()
        self._paint_grid()
        self._empty = self.cells

    def paint(self, game: Game, overlay: Overlay) -> list[list[Cell]]:
        """Everything but the cursor."""
        self.cells = [row[:] for row in self._empty]
        self.game, numbers = _played_out(game, overlay.line)
        game = self.game
        points = product(range(game.width), range(game.height))
        self.stones = {point: color for point in points if (color := game.stone_at(point)) != NOBODY}
        dead = {point: self.stones.pop(point) for point in overlay.dead if point in self.stones}
        for point, color in self.stones.items():
            self._paint_stone(point, color)
        if not numbers:
            self._paint_hints(overlay)
        for point, color in overlay.territory.items():
            self._write(point, "▪" if self.look.blocks else "bw"[color], self._ink(color), bold=False)
        for point, color in dead.items():
            self._write(point, "×" if self.look.blocks else "xo"[color], self._ink(color))
        for point, number in numbers.items():
            if point in self.stones:
                self._label_stone(point, str(number))
        self._paint_marks(overlay)
        if not numbers:
            self._paint_last_move()
        return self.cells

    def with_cursor(self, cells: list[list[Cell]], point: Point) -> list[list[Cell]]:
        x, y = self.geometry.cell(point)
        row = cells[y][:]
        on_stone = point in self.stones and self.solid
        reach = max(1, self.geometry.scale[0] // 2 - 1) if self.design.letters else 1
        for at, bracket in ((x - reach, "["), (x + reach, "]")):
            if on_stone:
                ink = self.palette.glow if self.stones[point] == BLACK else WARNING[self.few_colors]
                row[at] = (bracket, ink, self._ink(self.stones[point]), True)
            else:
                row[at] = (bracket, self.palette.cursor, self.palette.glow, True)
        if point not in self.stones and row[x][2] in (self.palette.surface, self.palette.shade):
            for at in range(x - reach + 1, x + reach):
                character, ink, _, bold = row[at]
                row[at] = (character, ink, self.palette.glow, bold)
        return [*cells[:y], row, *cells[y + 1 :]]

    # The empty board.

    def _paint_labels(self) -> None:
        game, geometry = self.game, self.geometry
        for column in range(game.width):
            for y in (0, geometry.height - 1)[: 1 + geometry.far_labels]:
                self._put(geometry.cell((column, 0))[0], y, game.columns[column], self.palette.labels)
        for row in range(game.height):
            label, y = game.row_label(row, game.height), geometry.cell((0, row))[1]
            self._put(0 if not self.small and game.height < 10 else 1, y, label.rjust(2), self.palette.labels)
            if geometry.far_labels:
                self._put(geometry.width - 3 + (game.height < 10), y, label, self.palette.labels)

    def _paint_grid(self) -> None:
        geometry, lines = self.geometry, self.palette.lines
        (across, down), squares = geometry.scale, self.design.squares
        points = list(product(range(geometry.columns), range(geometry.rows)))
        if self.small:
            for point in points:
                self._write(point, "·", lines, bold=False)
        elif squares and down % 2:  # no row is left between squares for a line
            for point in points:
                self._shade(point)
        else:
            left, top = geometry.left - squares * across // 2, geometry.top - squares * down // 2
            wide, high = (geometry.columns - 1 + squares) * across, (geometry.rows - 1 + squares) * down
            for y, x in product(range(high + 1), range(wide + 1)):
                if x % across == 0 and y % down == 0:
                    joint = JOINTS[(y > 0) + (y == high)][(x > 0) + (x == wide)]
                    self._put(left + x, top + y, joint, lines)
                elif x % across == 0 or y % down == 0:
                    self._put(left + x, top + y, "─" if x % across else "│", lines)
        if not squares:
            for point in star_points(geometry.columns, geometry.rows):
                self._write(point, "+" if self.small else "╋", lines)

    def _shade(self, point: Point) -> None:
        """Chequer the board. The column between two squares is half of each."""
        (x, y), (across, down) = self.geometry.cell(point), self.geometry.scale
        surface, shade = self.palette.surface, self.palette.shade
        if shade == surface:
            self._write(point, "·", self.palette.lines)
        elif sum(point) % 2:
            inside = [(" ", "", shade, False)] * (across - 1)
            for row in self.cells[y - down // 2 : y + down // 2 + 1]:
                edges = ("▌", surface, shade, False), ("▌", shade, surface, False)
                row[x - across // 2 : x + across // 2 + 1] = [edges[0], *inside, edges[1]]

    # What stands on it.

    def _paint_stone(self, point: Point, color: int) -> None:
        ink, (x, y) = self._ink(color), self.geometry.cell(point)
        sprite = self.design.sprites[color].get(self.geometry.scale)
        if not sprite or not (self.look.blocks or (self.design.letters and not self.look.ascii)):
            letters = self.design.letters
            self._write(point, self._padded(letters[color] if letters else self.look.glyph(color)), ink)
            return
        for right, below, character, swapped in _parts(sprite):
            row = self.cells[y + below]
            ground = self._empty[y + below][x + right][2]
            if self.solid and (neighbour := self._sharing(point, right, below)) is not None:
                row[x + right] = self._seam(right, below, ink, self._ink(neighbour), ground)
            elif character == "█" and self.solid:
                row[x + right] = (" " if right or below else "●", ink, ink, False)
            else:
                row[x + right] = (
                    (character, ground, ink, False) if swapped else (character, ink, ground, False)
                )

    def _sharing(self, point: Point, right: int, below: int) -> int | None:
        """The colour of the next stone, if this cell lies halfway to it."""
        across, down = self.geometry.scale
        if 2 * abs(right) == across:
            return self.stones.get((point[0] + 2 * right // across, point[1]))
        if 2 * abs(below) == down:
            return self.stones.get((point[0], point[1] + 2 * below // down))
        return None

    @staticmethod
    def _seam(right: int, below: int, ink: str, other: str, ground: str) -> Cell:
        """A cell has two colours, so two stones that share one either touch or are parted by a line."""
        if ink == other:
            return ("━" if below else "┃", ground, ink, False)
        first, second = (ink, other) if (below or right) > 0 else (other, ink)
        return ("▀" if below else "▌", first, second, False)

    def _paint_hints(self, overlay: Overlay) -> None:
        game = self.game
        if overlay.hints and not game.is_over():
            for point in game.forbidden_points():
                self._write(point, "×", WARNING[self.few_colors])
            for move in game.legal_moves() if self.design.shows_legal else ():
                if point := game.point_of(move):
                    self._write(point, "•" if self.look.blocks else "*", self._ink(game.to_move), bold=False)
        for rank, move in enumerate(overlay.ranks[:LONGEST_LINE], 1):
            if (point := game.point_of(move)) and point not in self.stones:
                ink, ground = (BEST if rank == 1 else CANDIDATE)[self.few_colors]
                self._write(point, self._padded(str(rank)), ink, ground)

    def _paint_marks(self, overlay: Overlay) -> None:
        for point, (label, tint) in overlay.marks.items():
            label = label[: 2 if self.small else 3]
            if tint is None and point in self.stones:
                self._label_stone(point, label)
            elif tint is None:
                self._write(point, self._padded(label), self.palette.cursor)
            else:
                tint = min(1.0, max(0.0, tint))
                ground = HEAT_16[round(tint * 4)] if self.few_colors else HEAT.get_color(tint).hex
                shown = label or (self.look.glyph(self.stones[point]) if point in self.stones else " ")
                ink = self._ink(self.stones[point]) if point in self.stones and not label else None
                self._write(
                    point, self._padded(shown), ink or ("black" if self.few_colors else "#000000"), ground
                )

    def _paint_last_move(self) -> None:
        game = self.game
        last = game.point_of(game.history[-1].move) if game.history else None
        for point in game.winning_line():
            self._bracket(point, "**" if self.small else "<>")
            if self.look.colors:
                self._light_up(point)
        if last in self.stones and last is not None:
            self._bracket(last, "()")

    def _bracket(self, point: Point, pair: str) -> None:
        (x, y), color = self.geometry.cell(point), self.stones[point]
        reach = max(1, self.geometry.scale[0] // 2 - 1) if self.design.letters else 1
        ink = self._ink(1 - color if self.solid else color)
        if self.solid:
            self._put(x, y, "●", ink)
        self._put(x - reach, y, pair[0], ink, bold=True)
        self._put(x + reach, y, pair[1], ink, bold=True)

    def _light_up(self, point: Point) -> None:
        (x, y), (across, down) = self.geometry.cell(point), self.geometry.scale
        reach = max(1, across // 2 - 1)
        if self.solid:
            return
        for row in self.cells[y - (down - 1) // 2 : y + (down - 1) // 2 + 1]:
            for at in range(x - reach, x + reach + 1):
                row[at] = (row[at][0], row[at][1], self.palette.glow, row[at][3])

    def _label_stone(self, point: Point, label: str) -> None:
        color = self.stones[point]
        if self.look.colors:
            ink = self.palette.surface if self.design.letters else self._ink(1 - color)
            self._write(point, self._padded(label), ink, self._ink(color))
        else:
            self._write(point, label if self.small else self.look.glyph(color) + label, "")

    def _padded(self, label: str) -> str:
        return label if self.small else label.center(3)

    def _ink(self, color: int) -> str:
        return self.palette.black if color == BLACK else self.palette.white

    def _write(self, point: Point, text: str, ink: str, ground: str | None = None, bold: bool = True) -> None:
        x, y = self.geometry.cell(point)
        self._put(x - len(text) // 2, y, text, ink, ground, bold)

    def _put(
        self, x: int, y: int, text: str, ink: str, ground: str | None = None, bold: bool = False
    ) -> None:
        row = self.cells[y]
        for at, character in enumerate(text, x):
            row[at] = (character, ink, ground or row[at][2], bold)


def star_points(width: int, height: int) -> list[Point]:
    if min(width, height) < 9:
        return []
    near = 3 if min(width, height) >= 13 else 2
    across, down = [near, width - 1 - near], [near, height - 1 - near]
    centre = [(width // 2, height // 2)] if width % 2 and height % 2 else []
    if centre and min(width, height) >= 17:
        return list(product([*across, width // 2], [*down, height // 2]))
    return [*product(across, down), *centre]


def _played_out(game: Game, line: Sequence[str]) -> tuple[Game, dict[Point, int]]:
    """The game after as much of a line as is legal, and the number of each move's point."""
    numbers: dict[Point, int] = {}
    if line:
        game = game.copy()
    for number, move in enumerate(line[:LONGEST_LINE], 1):
        try:
            game.play(move)
        except IllegalMove:
            break
        if point := game.point_of(move):
            numbers[point] = number
    return game, numbers


@cache
def _parts(sprite: Sprite) -> list[tuple[int, int, str, bool]]:
    """Each cell's place from the centre, its character, and whether its colours are swapped."""
    rows = [re.findall(r"\^?.", row) for row in sprite]
    return [
        (x - len(row) // 2, y - len(rows) // 2, part[-1], len(part) == 2)
        for y, row in enumerate(rows)
        for x, part in enumerate(row)
        if part != " "
    ]


@lru_cache(1024)
def strip_of(row: tuple[Cell, ...], colored: bool) -> Strip:
    runs = groupby(row, key=lambda cell: cell[1:])
    return Strip(
        [Segment("".join(cell[0] for cell in run), _style(*key, colored)) for key, run in runs], len(row)
    )


@lru_cache(1024)
def _style(ink: str, ground: str, bold: bool, colored: bool) -> Style:
    return Style(color=ink or None, bgcolor=ground, bold=bold) if colored else Style(bold=bold)
