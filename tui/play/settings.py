"""The rows that set up an engine, and the dialog that changes them during a game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from ...ai.players.spec import Spec
from ...games import Game
from ...games.text import printable
from ..app import shell_of
from ..drawn import Lines
from ..keys import KeyFooter
from ..menu import Field, Menu, Row
from ..session.specs import CHOICES, STEPS, choice_of, setting_of, switched

NONE = "none"
SETTINGS = {
    "sims": ("Simulations", "Simulations for each move"),
    "time": ("Seconds", "Seconds for each move"),
    "c": ("c", "Higher tries more moves; lower looks deeper"),
}
ABOUT = {
    "uct": "The textbook search, and nothing else",
    "guided": "The search, with knowledge of the game",
    "puct": "The search, with a neural network",
    "level": "From 1, for a beginner, to 10",
}


def engine_fields(
    spec: Spec,
    game: Game,
    change: Callable[[Spec], object],
    label: str = "Engine",
    names: Sequence[str] = tuple(SETTINGS),
) -> list[Field]:
    def set_value(name: str, text: str) -> None:
        value = None if text.lower() in (NONE, "") else text.replace(",", "") if name == "sims" else text
        change(spec.with_options(**{name: value}))

    choose = Field(
        label,
        choice_of(spec),
        CHOICES,
        lambda text: change(switched(spec, text)),
        ABOUT.get(choice_of(spec).partition(":")[0], ""),
        "A player, such as uct:c=0.7, random or gtp:COMMAND",
    )
    fields = [choose]
    for name in filter(spec.takes, names):
        value, (title, about) = setting_of(spec, game, name), SETTINGS[name]
        optional = name == "time" or (name == "sims" and setting_of(spec, game, "time"))
        choices = [NONE] * bool(optional) + [_text(name, step) for step in STEPS[name]]
        text = NONE if value is None else _text(name, value)
        fields.append(Field(title, text, choices, partial(set_value, name), about, "A number"))
    return fields


def _text(name: str, value: float) -> str:
    return f"{value:,}" if name == "sims" else f"{value:.4g}"


class SettingsDialog(ModalScreen[None]):
    """Each change takes effect at once, and the search goes on in view beside it."""

    DEFAULT_CSS = """
    SettingsDialog { align: left middle; background: transparent; }
    SettingsDialog Vertical { width: 42; max-width: 100%; height: auto; max-height: 100%; margin-left: 1;
                              padding: 0 1; border: round $primary; background: $background; }
    SettingsDialog Lines { height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,o,q", "dismiss", "close")]

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        super().__init__()
        self.menu, self._about, self._error = Menu(rows), Lines(self._about_lines), ""

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "Settings"
            self.menu.styles.height = len(self.menu.rows)
            yield self.menu
            yield self._about
        yield KeyFooter()

    def on_menu_changed(self, event: Menu.Changed) -> None:
        self._error = printable(event.error)
        self.menu.styles.height = len(self.menu.rows)
        self._about.redraw()

    def _about_lines(self, width: int, height: int) -> list[Text]:
        look = shell_of(self).look
        text = look.text((self._error, "bad") if self._error else (self.menu.chosen.about, "muted"))
        return [Text(), *text.wrap(self.app.console, width, no_wrap=False)]
