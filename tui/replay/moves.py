"""The list of the moves of the line being read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rich.text import Text
from textual import events
from textual.message import Message

from ...ai.review import Review, is_suggestion, own_comment
from ...games import IllegalMove
from ...games.text import printable
from ...sgf import Browser, Node, Record
from ..drawn import Drawn, justified, window

MOST_BRANCHES = 8  # named on one row


def move_name(record: Record, node: Node) -> str:
    try:
        turn = record.turn(node)
    except IllegalMove:
        return "?"
    if node is record.root:
        return "start"
    return turn.move if turn else "setup" if record.changes_position(node) else "note"


class MoveList(Drawn):
    """One node a row: its move, what a review says of it, the other moves tried there, and its comment."""

    DEFAULT_CSS = "MoveList { height: 1fr; }"

    @dataclass
    class Clicked(Message):
        node: Node

    @dataclass
    class Rolled(Message):
        rows: int

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self.browser = browser
        self.review: Review | None = None
        self.rows_above = 3  # the current row keeps its place as the notes below grow and shrink
        self._rows: list[Node] = []  # those on show

    def draw(self, width: int, height: int) -> Sequence[Text]:
        browser, room = self.browser, max(1, height - 1)
        line, here = browser.line(), len(browser.cursor.path) - 1
        numbers = list(accumulate(int(node.is_move) for node in line))
        fork = next((at for at in range(1, len(line)) if line[at - 1].children[0] is not line[at]), len(line))
        first = window(here - min(self.rows_above, room - 1), None, len(line), room)
        self._rows = line[first : first + room]
        name = "Main line" if fork == len(line) else f"Variation from move {numbers[fork - 1] + 1}"
        count = self.look.text((f"{numbers[here]:,}/{numbers[-1]:,}", "muted"))
        digits = len(str(numbers[-1]))
        return [
            justified(self.look.text((name, "key")), count, width),
            *(
                self._row(node, numbers[at], digits, at < fork, at == here, width)
                for at, node in enumerate(self._rows, first)
            ),
        ][-height:]

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(self._rows):
            self.post_message(self.Clicked(self._rows[event.y - 1]))

    def roll(self, rows: int) -> None:
        self.post_message(self.Rolled(rows))

    def _row(self, node: Node, number: int, digits: int, main: bool, current: bool, width: int) -> Text:
        look, browser = self.look, self.browser
        role = "strong" if current else "muted" if not node.is_move else "plain" if main else "best"
        row = look.text(
            ("▸" if current else " ", "key"),
            (f"{number if node.is_move else '':>{digits}} ", "muted"),
            look.stone(int("B" not in node)) if node.is_move else "   ",
            (f" {move_name(browser.record, node):<4} ", role),
        )
        mistake = self.review.mistake_at(number) if self.review and main and node.is_move else None
        if node in browser.broken:
            row += look.text(("cannot be played ", "bad"))
        elif mistake:
            row += look.text((f"{'??' if mistake.kind == 'blunder' else '?'} {mistake.cost} ", "bad"))
        others = (
            [other for other in browser.branches(node.parent) if other is not node] if node.parent else []
        )
        for index, other in enumerate(others[:MOST_BRANCHES]):
            name = move_name(browser.record, other)
            row += look.text(
                ("" if index else "or ", "muted"), (f"{name} ", "good" if is_suggestion(other) else "best")
            )
        row += look.text((" ".join(printable(own_comment(node)[:200]).split()), "muted"))
        row.truncate(width, overflow="ellipsis", pad=True)
        if current:
            row.stylize_before(look.style("chosen"))
        return row
