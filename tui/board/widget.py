"""The board on screen: it scales to its room, scrolls with the cursor, and follows the mouse."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.strip import Strip

from ...games import Game, Point
from ..drawn import Drawn, window
from .canvas import strip_of
from .geometry import Geometry
from .painter import Overlay, Painter


class Board(Drawn):
    """Call `show` after any change to the game. It takes no focus: its screen binds the keys."""

    @dataclass
    class Clicked(Message):
        point: Point

    def __init__(self, game: Game, cursor: bool = True) -> None:
        super().__init__()
        self.game, self.overlay = game, Overlay()
        self.cursor: Point = (game.width // 2, game.height // 2)
        self.cursor_shown = cursor
        self._painter: Painter | None = None
        self._painted: object = None  # what the painter last painted
        self._corner = (0, 0)  # the board's cell at the widget's top left; negative where it is centred

    @property
    def point_in_view(self) -> Point:
        """The cursor, or while that is hidden the last move."""
        history = () if self.cursor_shown else self.game.history
        return (self.game.point_of(history[-1].move) if history else None) or self.cursor

    def show(self, game: Game, overlay: Overlay | None = None) -> None:
        self.game, self.overlay = game, overlay or Overlay()
        self.place_cursor(self.cursor, reveal=False)

    def place_cursor(self, point: Point, reveal: bool = True) -> None:
        self.cursor = (
            min(max(point[0], 0), self.game.width - 1),
            min(max(point[1], 0), self.game.height - 1),
        )
        self.cursor_shown |= reveal
        self.redraw()

    def move_cursor(self, right: int, down: int) -> None:
        self.place_cursor((self.cursor[0] + right, self.cursor[1] + down))

    def offset_of(self, point: Point) -> tuple[int, int]:
        """Where a point is drawn, from the widget's top left."""
        x, y = Geometry.fit(self.game, self.look, *self.size).cell(point)
        return x - self._corner[0], y - self._corner[1]

    def draw(self, width: int, height: int) -> Sequence[Strip]:
        game, geometry = self.game, Geometry.fit(self.game, self.look, width, height)
        painter = self._painter
        if not painter or (painter.geometry, painter.game.name) != (geometry, game.name):
            painter = self._painter = Painter(game, self.look, geometry)
        wanted = (painter, bytes(game.position), game.history[-1:], self.overlay)
        if wanted != self._painted:
            self._painted = wanted
            painter.paint(game, self.overlay)
        cells = (painter.with_cursor(self.cursor) if self.cursor_shown else painter.canvas).rows
        x, y = geometry.cell(self.point_in_view)
        left, top = self._corner = (
            _scrolled(self._corner[0], x, 4, geometry.width, width),
            _scrolled(self._corner[1], y, 1, geometry.height, height),
        )
        rows = (strip_of(tuple(row[max(0, left) :]), bool(self.look.colors)) for row in cells[max(0, top) :])
        return [Strip([])] * -top + [Strip.blank(-left) + row if left < 0 else row for row in rows]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        point = self._point_under(event)
        # A board that scrolls would run away from the pointer.
        if point and point != self.cursor and self._painter and self._fits(self._painter.geometry):
            self.place_cursor(point, reveal=False)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (point := self._point_under(event)):
            self.place_cursor(point)
            self.post_message(self.Clicked(point))

    def _fits(self, geometry: Geometry) -> bool:
        return geometry.width <= self.size.width and geometry.height <= self.size.height

    def _point_under(self, event: events.MouseEvent) -> Point | None:
        if not self._painter:
            return None
        return self._painter.geometry.point(event.x + self._corner[0], event.y + self._corner[1])


def _scrolled(first: int, focus: int, margin: int, length: int, room: int) -> int:
    if length <= room:
        return -((room - length) // 2)
    for wanted in (focus - margin, focus + margin, focus):
        first = window(first, wanted, length, room)
    return first
