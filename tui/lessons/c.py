"""How often the search finds a hidden win, for each of several values of c."""

import secrets
from collections.abc import Sequence

from rich.text import Text

from ...ai.mcts.budget import Control
from ...ai.teaching.experiments import Trial, hidden_win, try_c
from ...ai.teaching.lab import Lab
from ..frame import Frame
from ..glass.charts import bar
from ..glass.view import View
from ..keys import PLUS_MINUS, bindings, key, pair
from .lesson import Lesson

CS = (0, 0.1, 0.3, 0.7, 2**0.5, 3, 10)
BUDGETS = (100, 300, 1000, 3000, 10_000, 30_000)
SEARCHES = 100
MORAL = (
    "With c too *small*, the search stays with whichever move was lucky first. With c too *large*, it "
    "spreads its visits evenly, much like flat Monte Carlo. Any c above 0 gets there in the end, but a tiny "
    "one can take an age. The textbook's is √2, and engines tune it by playing matches."
)
TOO_FEW = "This budget is too small for any c to find a1 reliably. `+` gives each search more."
RELIABLE = 0.8  # of the searches


class Trials(View[bool]):
    BINDINGS = bindings(
        key("space", "measure(0)", "search", "Run the searches, with new seeds"),
        pair(PLUS_MINUS, "measure({})", "simulations", "More simulations, or fewer"),
    )
    NOTE_ROWS = (5, 8)

    def __init__(self, frame: Frame, lab: Lab) -> None:
        super().__init__(frame, lab)
        self.game = hidden_win()
        self.trials: list[Trial] = []
        self._budget = 2

    def read(self) -> bool:
        return True  # the lab only compiles the search; the trials have their own

    def facts(self) -> str:
        return ""

    def action_measure(self, change: int) -> None:
        self.jobs.drop()
        self._budget = max(0, min(self._budget + change, len(BUDGETS) - 1))
        self.trials, sims, seed = [], BUDGETS[self._budget], secrets.randbits(20)

        def measure(control: Control) -> None:
            for c in CS:
                if not control.stopped.is_set():
                    self.jobs.tell(control, self.trials.append, try_c(self.game, c, sims, SEARCHES, seed))

        self.change(measure)
        self.frame.redraw()

    def heading(self, state: bool, width: int) -> Text:
        return self.look.text((f"{BUDGETS[self._budget]:,} simulations", "strong"), " a search")

    def side_lines(self, state: bool, width: int, height: int) -> Sequence[Text]:
        look, cells = self.look, max(8, min(40, width - 28))
        lines = [
            look.text((f"{'':{cells + 12}}visits to its", "muted")),
            look.text((f"    c  {'searches that find a1':<{cells + 5}}first choice", "muted")),
        ]
        best = max((each.right for each in self.trials), default=0)
        for index, c in enumerate(CS):
            line = look.text((f"{c:5.3g}  ", "strong"))
            for each in self.trials[index : index + 1]:
                role = "best" if each.right == best else "bar"
                line += look.text(
                    f"{each.right:4.0%} ",
                    (bar(each.right, cells - 1), role),
                    (f" {each.focus:12.0%}", "muted"),
                )
            lines.append(line)
        return lines

    def note_lines(self, state: bool, width: int) -> Sequence[Text]:
        if len(self.trials) < len(CS):
            return []
        found = max(each.right for each in self.trials) >= RELIABLE
        return self.look.prose(width, MORAL if found else TOO_FEW)


class LessonScreen(Lesson):
    TEXT = (
        "*c* scales the bonus, and so sets how much the search explores. Here X is to move. The centre looks "
        f"best, but only *a1* wins. Each c gets {SEARCHES} searches."
    )
    TRY = "guess the best c, then `Space`. `+` and `-` give each search more or less time."

    def __init__(self) -> None:
        super().__init__(Trials, Lab(hidden_win()))
