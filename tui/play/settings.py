"""The rows that set up an engine, and changing them during a game."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from ...ai.mcts.settings import number, read_options
from ...ai.players.spec import Spec
from ...games import Game
from ...games.text import printable
from ..drawn import Lines
from ..frame import Frame
from ..keys import KeyFooter, bindings, key
from ..menu import Field, Menu, Row
from ..session.driver import Driver
from ..session.specs import CHOICES, STEPS, budget_of, choice_of, next_step, setting_of, stepped, switched
from ..shell import shell_of

PACES = (0, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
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


class GameSettings:
    """Changes the engines and the pace of a game in progress, by keys or in the dialog."""

    def __init__(self, frame: Frame, driver: Driver) -> None:
        self._frame, self._driver = frame, driver

    def open(self) -> None:
        self._frame.app.push_screen(SettingsDialog(self._rows))

    def step(self, color: int, name: str, direction: int) -> None:
        """`name` is c, or budget for whichever setting limits the search."""
        spec, game = self._driver.threads[color].player.spec, self._driver.session.game
        name = budget_of(spec, game) if name == "budget" else name
        if not (spec.searches and spec.takes(name)):
            self._frame.say(f"{spec.name} is not the tree search; o opens its settings")
            return
        spec = stepped(spec, game, name, direction)
        self._driver.reseat(color, spec)
        self._frame.say(f"{game.sides[color]}'s {name} is now {setting_of(spec, game, name):,.10g}")

    def speed(self, direction: int) -> None:
        driver, pace = self._driver, next_step(PACES, self._frame.shell.pace, -direction)
        self._set_pace(pace)
        if driver.session.people:
            words = f"A quick search is shown over {pace:g} s" if pace else "Searches run at their real speed"
        else:
            halved = driver.delay / 2 if driver.delay > 0.05 else 0.0
            driver.set_delay(halved if direction > 0 else min(60.0, max(0.075, driver.delay * 2)))
            words = f"Searches shown over {pace:g} s, with {driver.delay:.2g} s between moves"
        self._frame.say(words)

    def _set_pace(self, pace: float) -> None:
        self._frame.shell.pace = pace
        self._driver.pace_changed()

    def _rows(self) -> list[Row]:
        driver, game = self._driver, self._driver.session.game
        rows: list[Row] = []
        for color, thread in sorted(driver.threads.items()):
            fields = engine_fields(thread.player.spec, game, partial(driver.reseat, color))
            rows += [game.sides[color], *fields, ""]

        def change(text: str) -> None:
            self._set_pace(read_options({"pace": text}, {"pace": number(0, 60)}, "the screen")["pace"])

        about = "Seconds over which a quick search is shown. It never changes the move"
        paces = [f"{pace:g}" for pace in PACES]
        return [*rows, Field("Pace", f"{self._frame.shell.pace:g}", paces, change, about, "Seconds")]


class SettingsDialog(ModalScreen[None]):
    """Each change takes effect at once, and the search goes on in view beside it."""

    DEFAULT_CSS = """
    SettingsDialog { align: left middle; background: transparent; }
    SettingsDialog Vertical { width: 42; max-width: 100%; height: auto; max-height: 100%; margin-left: 1;
                              padding: 0 1; border: round $primary; background: $background; }
    SettingsDialog Lines { height: 3; }
    """
    BINDINGS = bindings(key("escape,enter,o,q", "dismiss", "close"))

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
        about = (self._error, "bad") if self._error else (self.menu.chosen.about, "muted")
        return [Text(), *shell_of(self).look.wrap(width, about)]
