"""What a node has to say: its marks on the board, the review's verdict, and its comment."""

import contextlib
from collections.abc import Sequence
from string import ascii_lowercase

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import TextArea

from ...ai.review import Mistake, Review, is_suggestion, own_comment, review_comment
from ...games import Game, IllegalMove, Point
from ...games.text import printable
from ...sgf import Browser, Node, Record
from ..board import Mark
from ..drawn import Drawn, Lines
from ..keys import bindings
from ..shell import shell_of

LONGEST = 20_000  # characters of a comment that are laid out; the editor shows them all
SHAPES = {"TR": "^", "SQ": "#", "CR": "o", "MA": "x", "M": "x"}
BETTER, PLAYED = Mark("+", tint=0.1), Mark("?")
EVENED = "This review's chances leave out the handicap. r reviews again."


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
    BINDINGS = bindings(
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
        with Vertical():
            yield self._area
            yield Lines(lambda *_: [shell_of(self).look.keys(*keys)])

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def action_new_line(self) -> None:
        self._area.insert("\n")

    def action_accept(self) -> None:
        # Text that is unchanged is not given back, since it has lost its control characters.
        if self.is_active:
            self.dismiss(None if self._area.text == self._before else self._area.text.strip())


def marks_for(browser: Browser, mistake: Mistake | None) -> dict[Point, Mark]:
    """The record's own marks, or else letters for the moves at a fork; and a mistake with its cure."""
    record, node, game = browser.record, browser.node, browser.cursor.game
    marks: dict[str, Mark] = {}
    with contextlib.suppress(IllegalMove):  # a mark off the board is not worth a message
        for name, shape in SHAPES.items():
            marks |= dict.fromkeys(record.points(node, name), Mark(shape))
        marks |= {move: Mark(printable(label)) for move, label in record.labels(node).items()}
        branches = browser.branches(node) if len(node.children) > 1 and not marks else ()
        for letter, branch in zip(ascii_lowercase, branches, strict=False):
            if turn := record.turn(branch):
                marks.setdefault(
                    turn.move, Mark(letter.upper() if branch is browser.next_of(node) else letter)
                )
    if mistake:
        marks |= {mistake.played: PLAYED, mistake.better: BETTER}
    return {point: mark for move, mark in marks.items() if (point := game.point_of(move))}


def notes_for(
    record: Record, node: Node, game: Game, mistake: Mistake | None, review: Review | None
) -> list[tuple[str, str]]:
    """Paragraphs and their roles."""
    notes = [(node.line_of_text("N") or "", "strong")]
    if node is record.root:
        details = (node.line_of_text(name) for name in ("GN", "EV", "RO", "DT", "PC"))
        notes += [(" · ".join(filter(None, details)), "muted"), (node.get("GC") or "", "plain")]
        if review and review.done:
            notes += [(f"Reviewed with {review.engine}.", "muted"), (review.tally(game.sides), "accent")]
    if review and review.evened:
        notes.append((EVENED, "accent"))
    if mistake:
        notes += [(mistake.describe(game.sides), "bad"), (f"Better: {' '.join(mistake.line)}", "good")]
    elif is_suggestion(node):
        notes.append((review_comment(node), "good"))
    notes.append((own_comment(node), "plain"))
    return [(text.strip(), role) for text, role in notes if text.strip()]
