"""Small questions, asked at the foot of the screen so that the board stays in view."""

from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import ModalScreen
from textual.widgets import Input

from ..games import UserError
from ..games.text import printable
from .drawn import Lines
from .keys import bindings, key
from .shell import shell_of


def typed_path(text: str) -> Path:
    """The file that a person named in a prompt, where no shell expands `~`. Raises UserError."""
    if "\0" in text or Path(text.strip()).name in ("", ".."):
        raise UserError("Give a file name")
    try:
        return Path(text.strip()).expanduser()
    except RuntimeError:
        raise UserError("There is no such home folder") from None


def typed_record(text: str) -> Path:
    """The same, ending in .sgf."""
    path = typed_path(text)
    return path if path.suffix.lower() == ".sgf" else Path(f"{path}.sgf")


class Prompt(ModalScreen[str | None]):
    """Asks for a line of text; Escape gives None. If `check` raises a UserError, it says why and stays."""

    DEFAULT_CSS = """
    Prompt { align: left bottom; background: transparent; }
    Prompt #hint, Prompt Horizontal { height: 1; background: $background; }
    Prompt Input, Prompt Input:focus { width: 1fr; height: 1; border: none; padding: 0; }
    """
    BINDINGS = bindings(key("escape", "dismiss"))

    def __init__(
        self, label: str, value: str = "", hint: str = "", check: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self._label, self._value, self._check = f" {printable(label)} ", printable(value), check
        self._hint = (f" {hint}{' · ' * bool(hint)}Enter accepts, Esc cancels", "muted")

    def compose(self) -> ComposeResult:
        look = shell_of(self).look
        with Horizontal():
            label = Lines(lambda *_: [look.text((self._label, "key"))])
            label.styles.width = Text(self._label).cell_len
            yield label
            field = Input(self._value, compact=True, max_length=4000, select_on_focus=len(self._value) > 1)
            field.cursor_blink = False
            yield field
        yield Lines(lambda *_: [look.text(self._hint)], id="hint")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if self._check:
                self._check(event.value)
        except UserError as error:
            self._hint = (f" {printable(error)}", "bad")
            self.query_one("#hint", Lines).redraw()
        else:
            if self.is_active:
                self.dismiss(event.value)


class Confirm(ModalScreen[bool]):
    """Asks a question that y or n answers."""

    DEFAULT_CSS = """
    Confirm { align: left bottom; background: transparent; }
    Confirm Lines { height: 2; background: $background; }
    """
    BINDINGS = bindings(key("y,Y", "dismiss(True)"), key("n,N,escape,q", "dismiss(False)"))

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = printable(question)

    def compose(self) -> ComposeResult:
        look = shell_of(self).look
        keys = look.keys(("y", "yes"), ("n", "no"))
        yield Lines(lambda *_: [look.text(" ", (f" {self._question} ", "banner")), keys])
