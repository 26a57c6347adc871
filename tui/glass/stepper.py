"""The stepper: one key for each phase of a simulation."""

from collections import deque
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer

from ...ai.mcts.phases import BACK_UP, SELECT, SIMULATE
from ...ai.mcts.snapshot import Snapshot
from ...ai.teaching.lab import Lab, Shares
from ...ai.teaching.outline import best_line
from ...ai.teaching.positions import after, label
from ...ai.teaching.stepper import Moment
from ...ai.teaching.truth import true_values
from ...ai.teaching.why import disagreement
from ..app import shell_of
from .charts import share_chart
from .narration import PHASES, narrate
from .screen import GlassScreen
from .stage import numbered
from .tree_rows import Level, tree_rows, visits_text
from .words import plural, prose, wrap

PLAYOUT_SECONDS, SLOWEST_MOVE, QUICKEST_FRAME = 2.0, 0.3, 0.05
AUTO_SECONDS = 0.9
KEPT = 200  # phases, to look back at
CHART_ROWS = 9

TERMS = [
    ("wins/visits", "Of the simulations through a move, how many its player won"),
    ("Q", "Wins over visits, with a draw as half a win"),
    ("n, N", "The visits of a move, and of the position that it is made from"),
    ("bonus", "Large for a move with few visits. c scales it"),
    ("UCT", "Q + bonus. Selection follows the highest"),
    ("P", "In guided, the prior: how likely the move looks beforehand"),
    ("true", "The result of the move if both sides then play perfectly"),
]


class StepView(NamedTuple):
    moment: Moment | None
    levels: Sequence[Level]
    root: Snapshot
    shares: Shares
    truth: dict[Any, float] | None
    finished: bool


class StepperScreen(GlassScreen[StepView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right,l,enter", "step", "step", tooltip="Run the next phase"),
        Binding("left,h", "look_back", "back", show=False, tooltip="Look back at the phase before"),
        Binding("down,j", "choice(1)", "choice", show=False, key_display="↑ ↓", tooltip="Show the formula for another choice on the path"),
        Binding("up,k", "choice(-1)", show=False),
        Binding("a", "auto", "auto", tooltip="Step by itself, or stop"),
    ]  # fmt: skip
    KEY, NOTE_ROWS, NOTES = "t", (6, 8), TERMS

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._focus = 0
        self._past: deque[StepView] = deque(maxlen=KEPT)  # the last is the present
        self._back = 0  # how far into it the screen is looking
        self._played = 0  # moves of the playout that are on the board
        self._playing: Timer | None = None
        self._auto: Timer | None = None

    def read(self) -> StepView:
        lab, moment = self.lab, self.lab.moment
        root = lab.snapshot()
        if moment:
            levels = [Level(hop.mover, hop.options, hop) for hop in moment.path]
        else:
            levels = [Level(mover, options) for mover, options in best_line(lab)]
        leaders = [child.move for child in root.children[:3]]
        return StepView(moment, levels, root, lab.shares(leaders), true_values(lab.game), lab.search.finished)

    def show(self, view: StepView) -> None:
        self._back = 0
        if not view.moment:
            self._past.clear()
        elif self._past and self._past[-1].moment is view.moment:
            return
        self._past.append(view)
        self._display(view)

    def _display(self, view: StepView) -> None:
        self.view, moment = view, view.moment
        self._focus = 0 if not moment or moment.phase == SELECT else max(0, len(moment.path) - 1)
        self._stop_playout()
        self._played = len(moment.playout) if moment else 0
        if moment and moment.phase == SIMULATE and moment.playout and shell_of(self).pace:
            self._played = 0
            frame = min(SLOWEST_MOVE, max(QUICKEST_FRAME, PLAYOUT_SECONDS / len(moment.playout)))
            moves = max(1, round(len(moment.playout) * frame / PLAYOUT_SECONDS))
            self._playing = self.set_interval(frame, lambda: self.play_on(moves))
        self._show_position()

    def play_on(self, moves: int) -> None:
        """Put more of the playout on the board."""
        playout = self.view.moment.playout if self.view and self.view.moment else ()
        self._played = min(len(playout), self._played + moves)
        if self._played == len(playout):
            self._stop_playout()
        self._show_position()
        self.redraw()

    def _stop_playout(self) -> None:
        if self._playing:
            self._playing.stop()
        self._playing = None

    def _show_position(self) -> None:
        moment = self.view.moment if self.view else None
        line = moment.line if moment else []
        game: Any = after(self.lab.game, [*line, *(moment.playout[: self._played] if moment else ())])
        self.stage.show(game, numbered(game, line))

    # Drawing.

    def heading(self, view: StepView, width: int) -> Text:
        phase = view.moment.phase if view.moment else None
        names = [
            self.look.text((f"[{name}]", "key") if index == phase else (f" {name} ", "muted"))
            for index, name in enumerate(PHASES)
        ]
        return self.look.text(("›", "faint")).join(names)

    def side_lines(self, view: StepView, width: int, height: int) -> Sequence[Text]:
        moment = view.moment
        visits = moment.root_visits if moment else view.root.root_visits
        root = visits_text(visits, visits + 1 if moment and moment.phase == BACK_UP else None)
        chart = share_chart(self.look, view.shares, width, CHART_ROWS) if height >= 15 + CHART_ROWS else []
        rows = height - len(chart) - bool(chart)
        tree = tree_rows(
            self.look, self.sides, view.levels, (width, rows), root=root, focus=self._focus, truth=view.truth
        )
        return [*tree, *[Text()] * (height - len(tree) - len(chart)), *chart]

    def note_lines(self, view: StepView, width: int) -> Sequence[Text]:
        look, moment, best = self.look, view.moment, view.root.best
        if moment and self._playing:
            return wrap(
                look, width, ("Simulate. ", "key"), f"Playing to the end of the game: move {self._played}"
            )
        if moment:
            return narrate(look, moment, self.sides, self._focus, width)
        if best is None:
            return prose(look, width, "The game is over, so there is nothing to search.")
        if not view.root.root_visits and not view.finished:
            return prose(
                look,
                width,
                "The search repeats four phases. One round of them is a *simulation*, and grows a tree of "
                "moves from this position. Press `Space` for the first phase.",
            )
        choice = (f"{label(best.move)}", "strong")
        why = f"a proven {best.proof}" if best.proof else f"which has had {plural(best.visits, 'visit')}"
        keys = "`r` starts again." if view.finished else "`Space` steps through the next simulation."
        lines = wrap(look, width, f"{self.sides[view.root.to_move]} would now play ", choice, f", {why}. ")
        return lines + prose(look, width, f"The arrows mark the line that the search expects. {keys}")

    def status_text(self) -> Text:
        view = self.view
        if view is None or not view.moment:
            return self.look.text((view and disagreement(view.root)) or "")
        parts = [(f"Simulation {view.moment.number:,}", "muted")]
        if view.moment.path:
            parts += [(" · numbered: the path", "muted")] * bool(
                numbered(self.stage.game, view.moment.line).marks
            )
        if self._back:
            parts.append((f" · looking back {plural(self._back, 'phase')}", "accent"))
        return self.look.text(*parts, (" · auto" * bool(self._auto), "accent"))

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
            self.redraw()

    def action_choice(self, steps: int) -> None:
        if self.view:
            self._focus = max(0, min(self._focus + steps, len(self.view.levels) - 1))
            self.redraw()

    def action_auto(self) -> None:
        if self._auto:
            self._auto.stop()
        self._auto = None if self._auto else self.set_interval(AUTO_SECONDS, self._auto_step)
        self._auto_step()
        self.redraw()

    def _auto_step(self) -> None:
        if self._auto and self.is_active and not self.busy and not self._playing:
            self.action_step()
