"""What the five views share: the position beside a column of facts, and the keys that drive the search."""

import time
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...ai.teaching.lab import Lab
from ...ai.teaching.positions import sides_of
from ...games import Game, Point
from ..board import Board
from ..dialogs import Prompt
from ..drawn import Lines, justified
from ..frame import Frame
from ..keys import PLUS_MINUS, bindings, cursor_keys, key, pair
from ..look import Look, compact
from ..session.specs import STEPS, next_step
from .stage import stage_for, stage_size

State = TypeVar("State")

SIDE_LEAST = 30  # cells across
GUTTER = 2
FRAME = 0.1  # seconds between redraws of a long run
TERMS = {  # for the help pages
    "wins/visits": "Of the simulations through a move, how many its player won",
    "Q": "Wins over visits, with a draw as half a win",
    "n, N": "The visits of a move, and of the position that it is made from",
    "bonus": "Large for a move with few visits. c scales it",
    "V": "In guided and puct, Q blended with RAVE, proofs and the like",
    "UCT": "Q or V, plus the bonus. Selection follows the highest",
    "P": "In guided, the prior: how likely the move looks beforehand",
    "true": "The result of the move if both sides then play perfectly",
}


def glossary(*terms: str) -> list[tuple[str, str]]:
    return [(term, TERMS[term]) for term in terms]


def run_keys(action: str, things: str) -> list[Binding]:
    """The digits, each for ten times as many as the one before."""
    tip = f"{action.capitalize()} 10, 100 or 1,000 more {things}; 4 and 5 go on to 100,000"
    first = key("1", f"{action}(10)", f"{action} 10/100/1k", tip, label="1 2 3")
    return [first, *(key(str(power), f"{action}({10**power})") for power in range(2, 6))]


# A view lists these after its own keys, so that its own come first in the footer.
RUN_KEYS = run_keys("run", "simulations")
RESTART_KEYS = (
    key("r", "restart(False)", "restart", "Start again with an empty tree and the same seed"),
    key("R", "restart(True)", "reseed", "Start again with another seed", show=False),
)
ENGINE_KEY = key("g", "engine", "engine", "The next engine: the textbook's uct, guided, or puct")
SEARCH_KEYS = (
    *RUN_KEYS,
    *pair(PLUS_MINUS, "nudge_c({})", "c", "Raise or lower c"),
    key("c", "type_c", "type c", "Type a value for c", show=False),
    *RESTART_KEYS,
    ENGINE_KEY,
)


class View(Vertical, Generic[State], can_focus=True):
    """A view reads the lab in `read`, off the screen's thread, and draws only from that `state`.

    It brings its own keys, so the glass box and a lesson can both hold one.
    """

    DEFAULT_CSS = """
    View #heading { height: 1; }
    View #side { width: 1fr; margin-left: 2; }
    """
    NOTES: ClassVar[Sequence[tuple[str, str]]] = ()  # for the help page
    SIDE: ClassVar[int] = 46  # cells across that the side would like
    NOTE_ROWS: ClassVar[tuple[int, int]] = (0, 0)  # across the page, and when squeezed into the side
    engine_is_fixed = False

    def __init__(self, frame: Frame, lab: Lab) -> None:
        super().__init__()
        self.frame, self.jobs, self.lab = frame, frame.jobs, lab
        self.state: State | None = None
        self.sides = sides_of(lab.game)
        self.stage = stage_for(lab.game)
        self._facts = ""
        self._notes = Lines(self._note_lines)
        self._notes_aside = False

    @property
    def look(self) -> Look:
        return self.frame.look

    # For subclasses.

    def read(self) -> State:
        raise NotImplementedError

    def show(self, state: State) -> None:
        self.state = state

    def status_text(self) -> Text:
        return Text()

    def heading(self, state: State, width: int) -> Text:
        raise NotImplementedError

    def side_lines(self, state: State, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def note_lines(self, state: State, width: int) -> Sequence[Text]:
        return []

    def facts(self) -> str:
        lab = self.lab
        return f"{lab.settings.engine} · c {lab.settings.c:.3g} · {compact(lab.visits)} sims"

    def change(self, job: Callable[[Control], object] | None = None) -> None:
        """Do something to the lab, and show how it then stands."""

        def locked(control: Control) -> tuple[State, str]:
            with self.lab.lock:
                self.lab.open(control, self.jobs.on_compile(control))
                if job:
                    job(control)
                    self.lab.open(control, self.jobs.on_compile(control))
                return self._read()

        self.jobs.add(locked, self._show)

    # Layout.

    def compose(self) -> ComposeResult:
        yield Lines(self._heading_line, id="heading")
        yield Horizontal(self.stage, Lines(self._side_lines, id="side"), id="body")
        yield self._notes

    def on_mount(self) -> None:
        self.change()

    def arrange_parts(self, width: int, height: int) -> None:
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

    def _heading_line(self, width: int, height: int) -> list[Text]:
        facts = self.look.text((self._facts, "muted"))
        left = Text() if self.state is None else self.heading(self.state, width - facts.cell_len - 1)
        return [justified(left, facts, width)]

    def _side_lines(self, width: int, height: int) -> Sequence[Text]:
        if self.state is None:
            return [self.look.text(("Starting the search…", "muted"))] if self.jobs.busy else []
        notes = self.note_lines(self.state, width) if self._notes_aside else []
        rows = max(1, height - max(len(notes), self.NOTE_ROWS[1] * self._notes_aside) - bool(notes))
        lines = list(self.side_lines(self.state, width, rows))[:rows]
        return [*lines, *[Text()] * (rows - len(lines) + 1), *notes] if notes else lines

    def _note_lines(self, width: int, height: int) -> Sequence[Text]:
        notes = [] if self.state is None else self.note_lines(self.state, width)
        return [self.look.text(("─" * width, "faint")), *notes] if len(notes) < height else notes

    def _read(self) -> tuple[State, str]:
        return self.read(), self.facts()

    def _show(self, result: tuple[State, str]) -> None:
        state, self._facts = result
        self.show(state)

    # Keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action == "engine" and self.engine_is_fixed)

    def action_run(self, sims: int) -> None:
        def run(control: Control) -> None:
            shown = time.perf_counter()

            def progress() -> None:
                nonlocal shown
                if time.perf_counter() - shown > FRAME:
                    self.jobs.tell(control, self._show, self._read())
                    shown = time.perf_counter()

            self.lab.run(sims, control, progress)
            if self.lab.search.finished:
                self.jobs.tell(
                    control, self.frame.say, "The outcome is certain, so the search has stopped.", "accent"
                )

        self.change(run)

    def action_nudge_c(self, steps: int) -> None:
        self.change(lambda _: self.lab.set_c(next_step(STEPS["c"], self.lab.settings.c, steps)))

    def action_type_c(self) -> None:
        def read(text: str) -> float:
            return Spec("uct").with_options(c=text.strip()).options["c"]

        prompt = Prompt("c:", hint="0 never explores; the textbook's is 1.414", check=read)
        self.frame.ask(prompt, lambda text: self.change(lambda _: self.lab.set_c(read(text))))

    def action_restart(self, reseed: bool) -> None:
        self.change(lambda _: self.lab.restart(reseed=reseed))

    def action_engine(self) -> None:
        self.change(lambda _: self.lab.next_engine())


class PointingView(View[State]):
    """One in which a person points at the board."""

    BINDINGS = bindings(cursor_keys("cursor"))
    SIDE = 33

    def __init__(self, frame: Frame, lab: Lab, cursor: Point | None = None) -> None:
        super().__init__(frame, lab)
        assert isinstance(lab.game, Game) and isinstance(self.stage, Board)
        self.game, self.board = lab.game, self.stage
        self.board.place_cursor(cursor or self.board.cursor)

    @property
    def pointed_at(self) -> str:
        return self.game.move_at(self.board.cursor)

    def action_cursor(self, right: int, down: int) -> None:
        self.board.move_cursor(right, down)
        self.frame.redraw()
