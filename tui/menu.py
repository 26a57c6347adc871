"""A list of rows to move through: settings with values to change, things to open, and headings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message

from ..games import UserError
from ..games.text import printable
from .dialogs import Prompt
from .drawn import Drawn, justified, window
from .keys import PAGES, bindings, key, pair

LABEL_WIDTH = 13


@dataclass
class Field:
    """Left and Right go through `choices`. With a `hint` on what may be typed, any text can be given."""

    label: str
    value: str
    choices: Sequence[str]
    change: Callable[[str], object]  # may raise a UserError
    about: str = ""
    hint: str = ""


@dataclass
class Item:
    """Something to open. `text` gives its line's two ends, and is called only while it is in view."""

    text: Callable[[], tuple[str, str]]
    open: Callable[[], object]
    about: str = ""
    subject: object = None


Row = Field | Item | str  # a string is a heading, or a blank line


class Menu(Drawn, can_focus=True):
    """`source` gives the rows, and is asked again after each change."""

    BINDINGS = bindings(
        pair(("down,j,tab", "up,k,shift+tab", "↑↓"), "move({})", "choose", "Choose a row"),
        pair(PAGES, "move({})", by=10),
        pair(("right,l", "left,h", "←→"), "turn({})", "change", "Change the setting"),
        key("colon", "type('')", "type", "Type any value for the setting"),
        (key(digit, f"type('{digit}')") for digit in "0123456789"),
    )

    @dataclass
    class Changed(Message):
        """Another row is chosen, or a value changed, or could not."""

        error: str = ""

    def __init__(self, source: Callable[[], Sequence[Row]]) -> None:
        super().__init__()
        self._source, self.rows = source, source()
        self._index, self._first = self._choosable()[0], 0

    @property
    def chosen(self) -> Field | Item:
        row = self.rows[self._index]
        assert not isinstance(row, str)
        return row

    def reload(self, error: str = "") -> None:
        self.rows = self._source()
        self._index = min(self._choosable(), key=lambda index: abs(index - self._index))
        self.redraw()
        self.refresh_bindings()
        self.post_message(self.Changed(error))

    def draw(self, width: int, height: int) -> Sequence[Text]:
        first = window(self._first, max(0, self._index - 1), len(self.rows), height)  # with its heading
        self._first = window(first, self._index, len(self.rows), height)
        return [self._line(row, width) for row in self.rows[self._first : self._first + height]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        row = self.chosen
        if action in ("turn", "type"):
            return (isinstance(row, Field) and (action == "turn" or bool(row.hint))) or None
        return True

    def action_move(self, rows: int) -> None:
        choosable = self._choosable()
        self._index = choosable[max(0, min(choosable.index(self._index) + rows, len(choosable) - 1))]
        self.reload()

    def action_turn(self, direction: int) -> None:
        row = self.chosen
        if isinstance(row, Field) and row.choices:
            try:
                row.change(_next_choice(row, direction))
            except UserError as error:
                self.reload(str(error))
            else:
                self.reload()

    def action_type(self, begun: str) -> None:
        row = self.chosen
        if isinstance(row, Field):
            prompt = Prompt(f"{row.label}:", begun, row.hint, check=lambda text: row.change(text.strip()))
            self.app.push_screen(prompt, lambda _: self.reload())

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (index := self._first + offset.y) not in self._choosable():
            return
        again, self._index = index == self._index, index
        self.reload()
        if isinstance(row := self.chosen, Item):
            if again or row.subject is None:  # a saved game is first shown, then opened
                row.open()
        elif again:
            self.action_turn(-1 if offset.x <= LABEL_WIDTH + 2 else 1)

    def roll(self, rows: int) -> None:
        self.action_move(rows)

    def _choosable(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if not isinstance(row, str)]

    def _line(self, row: Row, width: int) -> Text:
        look, chosen = self.look, row is self.chosen
        if isinstance(row, str):
            return look.text((row, "key"), (" " + "─" * (width - len(row) - 1) if row else "", "faint"))
        role = "strong" if chosen else "plain"
        if isinstance(row, Field):
            before, after = ("‹ ", " › ") if chosen else ("  ", "")
            label = (f" {row.label}".ljust(LABEL_WIDTH), "muted")
            left = look.text(label, (before, "accent"), (printable(row.value), role))
            line = justified(left, look.text((after, "accent")), width)
        else:
            name, detail = map(printable, row.text())
            line = justified(look.text((f" {name}", role)), look.text((f"{detail} ", "muted")), width)
        if chosen:
            line.stylize(look.style("chosen"))
        return line


def _next_choice(field: Field, direction: int) -> str:
    """From a number that was typed, the nearest choice in that direction."""
    choices = list(field.choices)
    if field.value in choices:
        return choices[(choices.index(field.value) + direction) % len(choices)]
    numbers = (
        choice for choice in choices[::direction] if (_number(choice) - _number(field.value)) * direction > 0
    )
    return next(numbers, choices[0])


def _number(text: str) -> float:
    try:
        return float(text.replace(",", ""))
    except ValueError:
        return float("nan")
