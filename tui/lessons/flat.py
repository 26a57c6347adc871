"""Why sampling every move alike falls short."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from ...ai.mcts.settings import Settings
from ...ai.mcts.snapshot import Snapshot
from ...ai.players.baselines.flat import FlatSearch
from ...ai.teaching.experiments import flat_trap
from ...ai.teaching.lab import Lab
from ...ai.teaching.truth import OUTCOMES, true_values
from ..frame import Frame
from ..glass.view import RESTART_KEYS, RUN_KEYS, View
from ..keys import bindings, key
from ..look import compact
from .lesson import Lesson

MORAL = (
    "Flat sampling measures a move against a *random* opponent, who seldom finds the winning reply. More "
    "games only make it surer of the wrong answer. *UCT* runs UCB1 at every position of a tree, so both "
    "sides play better as it goes."
)


class Verdicts(NamedTuple):
    flat: Snapshot
    tree: Snapshot
    truth: dict[str, float]


class Comparison(View[Verdicts]):
    BINDINGS = bindings(RUN_KEYS, key("space", "run(100)"), RESTART_KEYS)
    NOTE_ROWS = (5, 8)

    def __init__(self, frame: Frame, lab: Lab) -> None:
        super().__init__(frame, lab)
        self.game = flat_trap()
        self._flat: FlatSearch | None = None

    def read(self) -> Verdicts:
        search = self.lab.search
        if self._flat is None or self._flat.sims > search.sims:
            self._flat = FlatSearch(self.game, self.game.legal_moves(), Settings(seed=search.seed))
        self._flat.run(search.sims - self._flat.sims)
        return Verdicts(self._flat.snapshot(), self.lab.snapshot(), true_values(self.game) or {})

    def heading(self, state: Verdicts, width: int) -> Text:
        return self.look.text(("O to move", "strong"))

    def side_lines(self, state: Verdicts, width: int, height: int) -> Sequence[Text]:
        look, searches = self.look, (state.flat, state.tree)
        lines = [
            look.text((f"{'':11}{'flat':^15}{'UCT':^15}", "strong")),
            look.text((f"move true  {'   games  mean ' * 2}", "muted")),
        ]
        for move, value in sorted(state.truth.items(), key=lambda item: -item[1]):
            line = look.text(f"{move:<5}", (f"{OUTCOMES[value]:<6}", "good" if value else "bad"))
            for search in searches:
                child = search.child(move)
                assert child
                chosen = move == search.move and bool(search.sims)
                mean = "–" if child.q is None else f"{child.q:.2f}"
                line += look.text(
                    ("  ▸" if chosen else "   ", "key"),
                    (f"{compact(child.visits):>5} {mean:>5} ", "strong" if chosen else "muted"),
                )
            lines.append(line)
        plays = look.text(("plays      ", "muted"))
        for search in searches if state.tree.sims else ():
            right = state.truth[search.move] == max(state.truth.values())
            plays += look.text(
                (f"{search.move}: {'right' if right else 'wrong'}".center(15), "good" if right else "bad")
            )
        return [*lines, plays] if state.tree.sims else lines

    def note_lines(self, state: Verdicts, width: int) -> Sequence[Text]:
        if state.tree.sims < 1000:
            return []
        learned = state.truth[state.tree.move] > state.truth[state.flat.move]
        return self.look.prose(width, MORAL if learned else "It is too early to tell. `4` gives them more.")


class LessonScreen(Lesson):
    TEXT = (
        "*Flat Monte Carlo* needs no rule for who is ahead: it plays random games after each move, and picks "
        "the best mean. Here it meets the tree search, UCT. O is to move, and only c1 or c3 saves the game."
    )
    TRY = "`3` gives each 1,000 games, and `4` 10,000. Which of them learns?"

    def __init__(self) -> None:
        super().__init__(Comparison, Lab(flat_trap()))
