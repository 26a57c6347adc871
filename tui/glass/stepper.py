"""The stepper: one key for each phase of a simulation."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text
from textual.timer import Timer

from ...ai.mcts.snapshot import Snapshot
from ...ai.mcts.uct import BACK_UP, SELECT, SIMULATE
from ...ai.teaching.lab import Lab, Shares
from ...ai.teaching.positions import after, label
from ...ai.teaching.stepper import Moment
from ...ai.teaching.truth import true_values
from ...ai.teaching.why import disagreement
from ...games import Game
from ...games.text import plural
from ..frame import Frame
from ..keys import bindings, key, pair
from .charts import share_chart
from .narration import PHASES, narrate
from .stage import numbered
from .tree_rows import Level, Path, tree_rows
from .view import SEARCH_KEYS, TERMS, View, glossary

PLAYOUT_SECONDS, SLOWEST_MOVE, QUICKEST_FRAME = 2.0, 0.3, 0.05
AUTO_SECONDS = 0.9
KEPT = 200  # phases, to look back at
CHART_ROWS = 9
CHOICE_KEYS = ("down,j", "up,k", "↑ ↓")


class StepState(NamedTuple):
    moment: Moment | None
    path: Path
    root: Snapshot
    shares: Shares
    finished: bool
    seed: int


class Stepper(View[StepState]):
    BINDINGS = bindings(
        key("space,right,l,enter", "step", "step", "Run the next phase"),
        key("left,h", "look_back", "back", "Look back at the phase before", show=False),
        pair(CHOICE_KEYS, "choice({})", "choice", "Show the formula for another choice on the path", False),
        key("a", "auto", "auto", "Step by itself, or stop"),
        SEARCH_KEYS,
    )
    NOTE_ROWS, NOTES = (6, 8), glossary(*TERMS)

    def __init__(self, frame: Frame, lab: Lab) -> None:
        super().__init__(frame, lab)
        self._focus = 0
        self._past: deque[StepState] = deque(maxlen=KEPT)  # the last is the present
        self._back = 0  # how far into it the screen is looking
        self._played: int | None = None  # moves on the board, while a playout runs
        self._playing: Timer | None = None
        self._auto: Timer | None = None

    def read(self) -> StepState:
        lab, moment = self.lab, self.lab.moment
        root = lab.snapshot()
        if moment:
            levels = [Level(hop.mover, hop.options, hop) for hop in moment.path]
            count = plural(moment.root_visits, "visit")
            if moment.phase == BACK_UP:
                count = f"{moment.root_visits:,} → {plural(root.root_visits, 'visit')}"
            untried = moment.untried * (moment.phase == SELECT)
        else:
            levels = [Level(mover, options) for mover, options in lab.best_line()]
            count, untried = plural(root.root_visits, "visit"), 0 if levels else len(root.children)
        path = Path(levels, count, untried, root.value_name, true_values(lab.game))
        shares = lab.shares([child.move for child in root.children[:3]])
        return StepState(moment, path, root, shares, lab.search.finished, lab.search.seed)

    def show(self, state: StepState) -> None:
        self._back = 0
        if not state.moment:
            self._past.clear()
        elif self._past and self._past[-1].moment is state.moment:
            return
        self._past.append(state)
        self._display(state)

    def _display(self, state: StepState) -> None:
        self.state, moment = state, state.moment
        self._focus = 0 if not moment or moment.phase == SELECT else max(0, len(moment.path) - 1)
        length = self.playout_length
        self.show_playout(None)
        if length and self.frame.shell.pace:
            frame = min(SLOWEST_MOVE, max(QUICKEST_FRAME, PLAYOUT_SECONDS / length))
            counts = iter(range(0, length, max(1, round(length * frame / PLAYOUT_SECONDS))))
            self.show_playout(next(counts))
            self._playing = self.set_interval(frame, lambda: self.show_playout(next(counts, None)))

    @property
    def playout_length(self) -> int:
        """Of the playout to be run on the board now, if any."""
        moment = self.state.moment if self.state else None
        return len(moment.playout) if moment and moment.phase == SIMULATE and not moment.appraisal else 0

    def show_playout(self, moves: int | None) -> None:
        """Put the path on the board, and this many moves of the playout. None is all of them."""
        if moves is None and self._playing:
            self._playing.stop()
            self._playing = None
        self._played, moment = moves, self.state.moment if self.state else None
        line = moment.line if moment else []
        game: Any = after(
            self.lab.game, [*line, *(moment.playout[:moves] if moment and not moment.appraisal else ())]
        )
        self.stage.show(game, numbered(game, line))
        self.frame.redraw()

    # Drawing.

    def heading(self, state: StepState, width: int) -> Text:
        phase = state.moment.phase if state.moment else None
        names = [
            self.look.text((f"[{name}]", "key") if index == phase else (f" {name} ", "muted"))
            for index, name in enumerate(PHASES)
        ]
        return self.look.text(("›", "faint")).join(names)

    def side_lines(self, state: StepState, width: int, height: int) -> Sequence[Text]:
        chart = share_chart(self.look, state.shares, width, CHART_ROWS) if height >= 15 + CHART_ROWS else []
        tree = tree_rows(
            self.look, self.sides, state.path, self._focus, width, height - len(chart) - bool(chart)
        )
        return [*tree, *[Text()] * (height - len(tree) - len(chart)), *chart]

    def note_lines(self, state: StepState, width: int) -> Sequence[Text]:
        look, moment, best = self.look, state.moment, state.root.best
        if moment and self._played is not None:
            return look.wrap(
                width, ("Simulate. ", "key"), f"Playing to the end of the game: move {self._played}"
            )
        if moment:
            return narrate(look, moment, self.sides, self._focus, width)
        if best is None:
            return look.prose(width, "The game is over, so there is nothing to search.")
        if not state.root.root_visits and not state.finished:
            return look.prose(
                width,
                "The search repeats four phases. One round of them is a *simulation*, and grows a tree of "
                "moves from this position. Press `Space` for the first phase.",
            )
        why = f"a proven {best.proof}" if best.proof else f"for its {plural(best.visits, 'visit')}"
        start = f"If it stopped now, the search would pick {self.sides[state.root.to_move]}'s "
        keys = "`r` starts again." if state.finished else "`Space` steps on."
        lines = look.wrap(width, start, (label(best.move), "strong"), f", {why}.")
        return lines + look.prose(width, f"The arrows mark the line that it expects. {keys}")

    def status_text(self) -> Text:
        state = self.state
        if state is None or not state.moment:
            return self.look.text((state and disagreement(state.root)) or "")
        parts = [(f"Simulation {state.moment.number:,}, seed {state.seed}", "muted")]
        if self._back:
            parts.append((f" · looking back {plural(self._back, 'phase')}", "accent"))
        elif self._auto:
            parts.append((" · stepping by itself: a stops", "accent"))
        elif state.moment.path:
            parts.append((" · path numbered" * isinstance(self.lab.game, Game), "muted"))
            shown = bool(state.path.truth) and state.moment.phase != BACK_UP
            parts.append((" · true: result with perfect play" * shown, "muted"))
        return self.look.text(*parts)

    # Keys.

    def action_step(self) -> None:
        if self._back:
            self._look(self._back - 1)
        else:
            self.change(lambda _: self.lab.step())

    def action_look_back(self) -> None:
        self._look(min(self._back + 1, len(self._past) - 1))

    def _look(self, back: int) -> None:
        if self._past:
            self._back = back
            self._display(self._past[-1 - back])
            self.frame.redraw()

    def action_choice(self, steps: int) -> None:
        if self.state:
            self._focus = max(0, min(self._focus + steps, len(self.state.path.levels) - 1))
            self.frame.redraw()

    def action_auto(self) -> None:
        if self._auto:
            self._auto.stop()
        self._auto = None if self._auto else self.set_interval(AUTO_SECONDS, self._auto_step)
        self._auto_step()
        self.frame.redraw()

    def _auto_step(self) -> None:
        if self._auto and self.frame.is_active and not self.jobs.busy and not self._playing:
            self.action_step()
