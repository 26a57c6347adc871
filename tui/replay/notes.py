"""The words for the node on the board: the game's details, the review's verdict, the comment."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import TextArea

from ...games.text import printable
from ..app import shell_of
from ..drawn import Drawn, Lines

LONGEST = 20_000  # characters of a comment that are laid out; the editor shows them all


class Notes(Drawn):
    """Paragraphs, each with its role, wrapped under a rule. It scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: list[tuple[str, str]] = []
        self._wrapped: tuple[int, list[Text]] = (0, [])
        self._first = 0

    def show(self, paragraphs: list[tuple[str, str]]) -> None:
        if paragraphs != self._paragraphs:
            self._paragraphs, self._wrapped, self._first = paragraphs, (0, []), 0
        self.redraw()

    def height_for(self, width: int) -> int:
        return 1 + len(self._lines(max(1, width)))

    def roll(self, rows: int) -> None:
        self._first += rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.roll(1)

    def on_mouse_scroll_up(self) -> None:
        self.roll(-1)

    def draw(self, width: int, height: int) -> Sequence[Text]:
        look, room = self.look, height - 1
        lines = self._lines(width)
        self._first = max(0, min(self._first, len(lines) - room))
        below = len(lines) - room - self._first
        more = look.text((" .", "key"), (f" {below} more", "muted")) if below > 0 else Text()
        back = look.text((" ,", "key"), (" back", "muted")) if self._first else Text()
        rule = look.text(("─" * (width - more.cell_len - back.cell_len), "faint"), back, more)
        return [rule, *lines[self._first : self._first + room]]

    def _lines(self, width: int) -> list[Text]:
        if self._wrapped[0] != width:
            texts = (
                Text(printable(text[:LONGEST]), self.look.style(role)) for text, role in self._paragraphs
            )
            self._wrapped = width, [line for text in texts for line in text.wrap(self.app.console, width)]
        return self._wrapped[1]


class CommentEditor(ModalScreen[str | None]):
    """Gives the new text, or None if it is cancelled or unchanged."""

    DEFAULT_CSS = """
    CommentEditor { align: left bottom; background: transparent; }
    CommentEditor Vertical { height: auto; background: $background; }
    CommentEditor TextArea, CommentEditor TextArea:focus {
        height: auto; min-height: 4; max-height: 50vh; border: round $primary; background: $background;
        /* Textual crashes when an undo hides the scrollbar, so it stays. */
        overflow-y: scroll; scrollbar-size-vertical: 1;
    }
    CommentEditor Lines { height: 1; }
    """
    BINDINGS = (
        Binding("escape", "dismiss", priority=True),
        Binding("enter,ctrl+s", "accept", priority=True),
        Binding("ctrl+j,shift+enter,ctrl+n", "new_line", priority=True),
    )

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._area = TextArea(printable(text), highlight_cursor_line=False)
        self._area.border_title, self._area.cursor_blink = Text(title), False
        self._before = self._area.text

    def compose(self) -> ComposeResult:
        keys = (("Enter", "keep"), ("Ctrl+N", "new line"), ("Esc", "cancel"))
        parts = [part for key, word in keys for part in ((f" {key} ", "key"), (f"{word} ", "muted"))]
        with Vertical():
            yield self._area
            yield Lines(lambda *_: [shell_of(self).look.text(*parts)])

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def action_new_line(self) -> None:
        self._area.insert("\n")

    def action_accept(self) -> None:
        # Text that is unchanged is not given back, since it has lost its control characters.
        if self.is_active:
            self.dismiss(None if self._area.text == self._before else self._area.text.strip())
