"""What the five views share: the position beside a column of facts, and the keys that drive the search."""

import importlib
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from ...ai.mcts.budget import Control
from ...ai.players.spec import Spec
from ...ai.teaching.lab import Lab
from ...ai.teaching.positions import sides_of
from ...games import Game
from ..dialogs import Prompt
from ..drawn import Lines, justified
from ..look import compact
from ..session.specs import STEPS, next_step
from .page import Page
from .stage import stage_for, stage_size

View = TypeVar("View")

SIDE_LEAST = 30  # cells across
GUTTER = 2
FRAME = 0.1  # seconds between redraws of a long run


class Tab(NamedTuple):
    key: str
    name: str
    place: str  # its module and its class there
    tooltip: str
    needs_board: bool = False


TABS = (
    Tab("t", "Step", "stepper:StepperScreen", "Step through the search, a phase at a time"),
    Tab("e", "Explore", "explorer:ExplorerScreen", "Walk through the tree"),
    Tab("o", "Trade-off", "tradeoff:TradeOffScreen", "See each move's value and bonus, and what c does"),
    Tab("m", "Heat", "heat:HeatScreen", "Heat maps on the board", True),
    Tab("w", "Why not?", "why:WhyNotScreen", "Ask what is wrong with a move", True),
)


def screen_for(key: str) -> type["GlassScreen[Any]"]:
    module, name = next(tab.place for tab in TABS if tab.key == key).split(":")
    return getattr(importlib.import_module(f".{module}", __package__), name)


def run_keys(action: str, word: str, things: str) -> list[BindingType]:
    """The digits, each for ten times as many as the one before."""
    tooltip = f"{word.capitalize()} 10, 100 or 1,000 more {things}; 4 and 5 go on to 100,000"
    first = Binding("1", f"{action}(10)", f"{word} 10/100/1k", key_display="1 2 3", tooltip=tooltip)
    return [first, *(Binding(str(power), f"{action}({10**power})", show=False) for power in range(2, 6))]


# A view lists these after its own keys, so that its own come first in the footer.
RUN_KEYS = run_keys("run", "run", "simulations")
RESTART_KEYS: list[BindingType] = [
    Binding("r", "restart(False)", "restart", tooltip="Start again with an empty tree and the same seed"),
    Binding("R", "restart(True)", "reseed", show=False, tooltip="Start again with another seed"),
]
ENGINE_KEY = Binding("g", "engine", "engine", tooltip="The next engine: the textbook's uct, guided, or puct")
SEARCH_KEYS: list[BindingType] = [
    *RUN_KEYS,
    Binding("plus,equals_sign", "nudge_c(1)", "c", key_display="+ -", tooltip="Raise or lower c"),
    Binding("minus", "nudge_c(-1)", show=False),
    Binding("c", "type_c", "type c", show=False, tooltip="Type a value for c"),
    *RESTART_KEYS,
    ENGINE_KEY,
]


class GlassScreen(Page, Generic[View]):
    """A subclass reads the lab in `read`, off the screen's thread, and draws only from that `view`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(tab.key, f"view('{tab.key}')", tab.name, show=False, tooltip=tab.tooltip) for tab in TABS
    ]
    KEY: ClassVar[str]
    SIDE: ClassVar[int] = 46  # cells across that the side would like
    NOTE_ROWS: ClassVar[tuple[int, int]] = (0, 0)  # across the page, and when squeezed into the side

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.view: View | None = None
        self.sides = sides_of(lab.game)
        self.stage = stage_for(lab.game)
        self._facts = ""
        self._notes = Lines(self._note_lines, id="notes")
        self._notes_aside = False

    # For subclasses.

    def read(self) -> View:
        raise NotImplementedError

    def show(self, view: View) -> None:
        self.view = view

    def heading(self, view: View, width: int) -> Text:
        raise NotImplementedError

    def side_lines(self, view: View, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def note_lines(self, view: View, width: int) -> Sequence[Text]:
        return []

    def facts(self) -> str:
        lab = self.lab
        return f"{lab.settings.engine} · c {lab.settings.c:.3g} · {compact(lab.visits)} sims"

    def change(self, job: Callable[[Control], object] | None = None) -> None:
        """Do something to the lab, and show how it then stands."""

        def locked(control: Control) -> tuple[View, str]:
            with self.lab.lock:
                self.lab.open(control, self.on_compile(control))
                if job:
                    job(control)
                    self.lab.open(control, self.on_compile(control))
                return self._read()

        self.work(locked, self._show)

    # Layout.

    def compose_body(self) -> Iterable[Widget]:
        yield Lines(self._heading_line, id="heading")
        with Horizontal(id="body"):
            yield self.stage
            yield Lines(self._side_lines, id="side")
        yield self._notes

    def on_mount(self) -> None:
        self.arrange_parts()
        self.change()

    def arrange_body(self, width: int, height: int) -> None:
        """The notes go across the foot of the page if the board leaves them room."""
        game, notes, height = self.lab.game, self.NOTE_ROWS[0], height - 1
        notes += bool(notes) and height >= 30  # a blank line under them
        room = min(width - GUTTER - self.SIDE, width * 3 // 5)
        self._notes_aside = stage_size(game, self.look, room, height - notes)[1] > height - notes
        notes *= not self._notes_aside
        across, down = stage_size(game, self.look, room, height - notes)
        self.stage.styles.width = min(across, max(width // 3, width - GUTTER - SIDE_LEAST))
        self.stage.styles.height = min(down, height - notes) if isinstance(game, Game) else height - notes
        self._notes.styles.height = notes

    def title_text(self) -> Text:
        tabs = (
            self.look.text((f" {tab.name} ", "banner"), " ")
            if tab.key == self.KEY
            else self.look.text((f" {tab.key}", "key"), (f" {tab.name}  ", "muted"))
            for tab in TABS
            if self.check_action("view", (tab.key,))
        )
        return self.look.text(*tabs)

    def _heading_line(self, width: int, height: int) -> list[Text]:
        facts = self.look.text((self._facts, "muted"))
        left = Text() if self.view is None else self.heading(self.view, width - facts.cell_len - 1)
        return [justified(left, facts, width)]

    def _side_lines(self, width: int, height: int) -> Sequence[Text]:
        if self.view is None:
            return [self.look.text(("Starting the search…", "muted"))] if self.busy else []
        notes = self.note_lines(self.view, width) if self._notes_aside else []
        rows = max(1, height - max(len(notes), self.NOTE_ROWS[1] * self._notes_aside) - bool(notes))
        lines = list(self.side_lines(self.view, width, rows))[:rows]
        return [*lines, *[Text()] * (rows - len(lines) + 1), *notes] if notes else lines

    def _note_lines(self, width: int, height: int) -> Sequence[Text]:
        notes = [] if self.view is None else self.note_lines(self.view, width)
        return [self.look.text(("─" * width, "faint")), *notes] if len(notes) < height else notes

    def _read(self) -> tuple[View, str]:
        return self.read(), self.facts()

    def _show(self, result: tuple[View, str]) -> None:
        view, self._facts = result
        self.show(view)

    # Keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "view" and not isinstance(self.lab.game, Game):
            return not any(tab.needs_board for tab in TABS if (tab.key,) == parameters)
        return True

    def action_view(self, key: str) -> None:
        if key != self.KEY:
            self.drop_work()
            self.app.switch_screen(screen_for(key)(self.lab))

    def action_run(self, sims: int) -> None:
        def run(control: Control) -> None:
            shown = time.perf_counter()

            def progress() -> None:
                nonlocal shown
                if time.perf_counter() - shown > FRAME:
                    self.tell(control, self._show, self._read())
                    shown = time.perf_counter()

            self.lab.run(sims, control, progress)
            if self.lab.search.finished:
                self.tell(control, self.say, "The outcome is certain, so the search has stopped.", "accent")

        self.change(run)

    def action_nudge_c(self, steps: int) -> None:
        self.change(lambda _: self.lab.set_c(next_step(STEPS["c"], self.lab.settings.c, steps)))

    def action_type_c(self) -> None:
        def read(text: str) -> float:
            return Spec("uct").with_options(c=text.strip()).options["c"]

        def typed(text: str | None) -> None:
            if text is not None:
                self.change(lambda _: self.lab.set_c(read(text)))

        self.app.push_screen(
            Prompt("c:", hint="0 never explores; the textbook's is 1.414", check=read), typed
        )

    def action_restart(self, reseed: bool) -> None:
        self.change(lambda _: self.lab.restart(reseed=reseed))

    def action_engine(self) -> None:
        self.change(lambda _: self.lab.next_engine())
