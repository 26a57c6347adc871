"""Paints a position, and the marks on it, over the empty board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, Self

from textual.color import Color, Gradient

from ...games import BLACK, NOBODY, WHITE, Game, IllegalMove, Point, Score
from ...games.design import STONES, Sprite
from ..look import Look
from .canvas import FAINT, Canvas
from .geometry import Geometry

LONGEST_LINE = 9  # so that each number is one digit
# From blue to orange, which colour-blind eyes also tell apart.
HEAT = Gradient.from_colors("#5f87d7", "#afd7ff", "#ffffd7", "#ffaf5f", "#ff5f00")
HEAT_16 = ("bright_blue", "cyan", "white", "bright_yellow", "bright_red")
# With 256 colours and with 16; a pair is ink and ground.
BEST = (("#ffffff", "#0087d7"), ("bright_white", "blue"))
CANDIDATE = (("#00005f", "#87d7ff"), ("black", "cyan"))
WARNING = ("#d70000", "red")
DARK = ("#000000", "black")

# For a point that lies where four cells meet.
DOT: Sprite = ("▃▃", "^▅^▅")
RIM: Sprite = ("▗  ▖", "▝  ▘")
CHIP: Sprite = ("███", "^▅^▅^▅")  # holds text, which needs whole cells


class Mark(NamedTuple):
    label: str = ""  # the smallest board has room for two cells, the others for three
    tint: float | None = None  # from 0, cold, to 1, hot. Without colour only the label shows


@dataclass(frozen=True)
class Overlay:
    """What a board can show on top of the position."""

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


class Painter:
    def __init__(self, game: Game, look: Look, geometry: Geometry) -> None:
        self.game, self.look, self.geometry = game, look, geometry
        self.design = game.design
        self.few_colors = look.colors <= 16
        self.palette = self.design.palette_16 if self.few_colors else self.design.palette
        if not look.colors:
            self.palette = self.palette._replace(lines=FAINT)
        self.small = geometry.scale[1] == 1
        self.canvas = self._empty = Canvas(game, geometry, self.design, self.palette)
        self.stones: dict[Point, int] = {}
        self._last: Point | None = None  # the point that is marked as the last move

    def paint(self, game: Game, overlay: Overlay) -> None:
        """Put everything but the cursor on `canvas`."""
        self.canvas, self._last = self._empty.copy(), None
        game, numbers = _played_out(game, overlay.line)
        self.game, points = game, product(range(game.width), range(game.height))
        self.stones = {point: color for point in points if (color := game.stone_at(point)) != NOBODY}
        dead = {point: self.stones.pop(point) for point in overlay.dead if point in self.stones}
        for point, color in self.stones.items():
            self._stone(point, color)
        for point, color in overlay.territory.items():
            self._dot(point, "▫" if self.look.blocks else "bw"[color], self._ink(color))
        for point, color in dead.items():
            self._dead_stone(point, color)
        for point, number in numbers.items():
            self._mark(point, Mark(str(number) if point in self.stones else ""))
        if not numbers:
            self._hints(overlay)
            self._last_move()
        for point, mark in overlay.marks.items():
            self._mark(point, mark)

    def with_cursor(self, point: Point) -> Canvas:
        canvas, geometry = self.canvas.copy(), self.geometry
        if geometry.split and point in self.stones:  # brackets would cut into the stone
            canvas.light(point, self.palette.cursor)
            return canvas
        # A white character would be lost in the glow.
        lost = self.stones.get(point) == WHITE and not (geometry.solid or self.design.letters)
        glow = None if lost else self.palette.glow
        if glow:
            canvas.light(point, glow)
        cells = geometry.cells_of(point)
        if point == self._last and not (self.small or geometry.solid):  # around its own brackets
            cells = range(cells.start - 1, cells.stop + 1)
        for y in geometry.lines_of(point) if geometry.split else geometry.cell(point)[1:]:
            canvas.put(cells[0], y, "[", self.palette.cursor, glow, "bold")
            canvas.put(cells[-1], y, "]", self.palette.cursor, glow, "bold")
        return canvas

    def _stone(self, point: Point, color: int) -> None:
        ink, letters = self._ink(color), self.design.letters
        sprite = self.design.sprites[color].get(self.geometry.scale)
        if sprite and (self.geometry.solid or letters):
            self.canvas.stamp(point, sprite, ink)
            if self.look.colors and not self.geometry.split:
                self.canvas.caption(point, (letters or "●○")[color])
        else:  # with 16 colours, bold black is often grey
            glyph = self._padded(letters[color] if letters else self.look.glyph(color))
            self.canvas.write(point, glyph, ink, effect="" if self.few_colors else "bold")

    def _dead_stone(self, point: Point, color: int) -> None:
        if self.geometry.solid and not self.few_colors:
            self.canvas.stamp(point, STONES[self.geometry.scale], self._faded(color))
            if not self.geometry.split:
                self.canvas.write(point, "×", WARNING[0])
        else:
            self._badge(point, "×" if self.look.blocks else "xo"[color], self._ink(color), None)

    def _hints(self, overlay: Overlay) -> None:
        game = self.game
        ranked = enumerate(map(game.point_of, overlay.ranks[:LONGEST_LINE]), 1)
        ranks = {point: rank for rank, point in ranked if point and point not in self.stones}
        if overlay.stale:
            for point, rank in ranks.items():
                self.canvas.write(point, str(rank), self.palette.labels)
        if overlay.hints and not game.is_over():
            for point in game.forbidden_points():
                self._badge(point, "×", WARNING[self.few_colors], None, ascii_label="#")
            for move in game.legal_moves() if self.design.shows_legal else ():
                if point := game.point_of(move):
                    # As a character it has no side's colour, or it would pass for a small disc.
                    self._dot(
                        point, "*", self._faded(game.to_move) if self.geometry.solid else self.palette.labels
                    )
        if not overlay.stale:
            for point, rank in ranks.items():
                self._badge(point, str(rank), *(BEST if rank == 1 else CANDIDATE)[self.few_colors])

    def _mark(self, point: Point, mark: Mark) -> None:
        label, color = mark.label[: 2 if self.small else 3], self.stones.get(point)
        if mark.tint is not None and self.look.colors:
            ground = heat_color(mark.tint, self.few_colors)
            if color is None:
                self._badge(point, label or " ", DARK[self.few_colors], ground)
                return
            self.canvas.light(point, ground)
        if label and color is None:
            self._badge(point, label, self.palette.cursor, None)
        elif label and color is not None and self.look.colors:
            ink = self.palette.surface if self.design.letters else self._ink(1 - color)
            self._badge(point, label, ink, self._ink(color))
        elif label and color is not None:
            self.canvas.write(point, label if self.small else self.look.glyph(color) + label[:2], "")

    def _last_move(self) -> None:
        game = self.game
        for point in game.winning_line():
            self._bracket(point, "**", WARNING[self.few_colors])
        last = game.point_of(game.history[-1].move) if game.history else None
        if last is not None and last in self.stones:
            self._last = last
            self._bracket(last, "()", WARNING[self.few_colors] if game.winning_line() else None)
        for point in game.winning_line():
            self.canvas.light(point, self.palette.glow)

    def _bracket(self, point: Point, pair: str, spot: str | None) -> None:
        """Brackets around a character, or a spot on a large stone."""
        (_, y), color, canvas = self.geometry.cell(point), self.stones[point], self.canvas
        ink, contrast = self._ink(color), spot or self._ink(1 - color)
        if self.geometry.split:
            canvas.stamp(point, RIM, self.palette.last)
        elif self.geometry.solid:
            canvas.write(point, f"({'●○'[color]})" if pair == "()" else "●○"[color], contrast)
        else:
            canvas.put(self.geometry.cells_of(point)[0], y, pair[0], ink, effect="bold")
            canvas.put(self.geometry.cells_of(point)[-1], y, pair[1], ink, effect="bold")

    def _dot(self, point: Point, character: str, ink: str) -> None:
        if self.geometry.split:
            self.canvas.stamp(point, DOT, ink)
        else:
            self.canvas.write(point, "■" if self.geometry.solid else character, ink, effect="")

    def _badge(self, point: Point, label: str, ink: str, ground: str | None, ascii_label: str = "") -> None:
        """A label, on a disc of that colour where stones are discs."""
        label = (ascii_label or label) if self.look.ascii else label
        if self.geometry.solid and ground:
            disc = STONES[self.geometry.scale]
            if self.geometry.split and label.strip():
                self.canvas.stamp(point, disc, self.canvas.ground(point))
                disc = CHIP
            self.canvas.stamp(point, disc, ground)
            self.canvas.write(point, label.strip(), ink, ground)
        else:
            self.canvas.write(point, self._padded(label), ink, ground or self.canvas.ground(point))

    def _padded(self, label: str) -> str:
        return label if self.small else label.center(3)

    def _faded(self, color: int) -> str:
        if self.few_colors or self.small:
            return self._ink(color)
        return Color.parse(self._ink(color)).blend(Color.parse(self.palette.surface), 0.45).hex

    def _ink(self, color: int) -> str:
        return self.palette.black if color == BLACK else self.palette.white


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


def heat_color(tint: float, few_colors: bool) -> str:
    tint = min(1.0, max(0.0, tint))
    return HEAT_16[round(tint * 4)] if few_colors else HEAT.get_color(tint).hex
