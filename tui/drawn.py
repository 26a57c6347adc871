"""The base of widgets that draw their own lines, and repaint only those that changed."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .look import Look
from .shell import shell_of


class Drawn(Widget):
    """Write `draw`, and call `redraw` when what it shows has changed."""

    _strips: Sequence[Strip] = ()

    @property
    def look(self) -> Look:
        return shell_of(self).look

    def draw(self, width: int, height: int) -> Sequence[Text | Strip]:
        """The lines from the top. A Text that is too long ends in an ellipsis."""
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (self.is_attached and width and height):
            return
        old, self._strips = self._strips, [self._strip(line) for line in self.draw(width, height)[:height]]
        for row in range(max(len(old), len(self._strips))):
            if old[row : row + 1] != self._strips[row : row + 1]:
                self.refresh(Region(0, row, width, 1))

    def roll(self, rows: int) -> None:
        """The mouse wheel has turned down by so many rows, or up."""

    def on_mouse_scroll_down(self) -> None:
        self.roll(1)

    def on_mouse_scroll_up(self) -> None:
        self.roll(-1)

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _strip(self, line: Text | Strip) -> Strip:
        if isinstance(line, Strip):
            return line
        if line.cell_len > self.size.width:
            line = line.copy()
            line.truncate(self.size.width, overflow="ellipsis")
        # Rendering leaves out a Text's own style unless it also has spans.
        return Strip(Text.assemble(line).render(self.app.console)).simplify()


class Lines(Drawn):
    """Shows whatever a function of the width and height returns."""

    def __init__(self, source: Callable[[int, int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._source = source

    def draw(self, width: int, height: int) -> Sequence[Text]:
        return self._source(width, height)


def justified(left: Text, right: Text, width: int) -> Text:
    """One text at each end of a line. The left one gives way."""
    left = left.copy()
    left.truncate(max(1, width - right.cell_len - bool(right)), overflow="ellipsis")
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def title_bar(look: Look, left: Text, right: Text, width: int) -> Text:
    line = justified(Text(" ") + left, right + Text(" "), width)
    line.style = look.style("band")
    return line


def window(first: int, chosen: int | None, count: int, room: int) -> int:
    """The first row to show of `count`, moved as little as keeps the chosen one among `room` rows."""
    if chosen is not None:
        first = min(chosen, max(first, chosen - room + 1))
    return max(0, min(first, count - room))
