"""The trade-off: each move's UCT as its value plus a bonus, and how c moves the next choice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ...ai.mcts.snapshot import Child, Snapshot, written_terms
from ...ai.teaching.lab import Shares
from ...ai.teaching.positions import label
from ...ai.teaching.stepper import by_score
from ...ai.teaching.truth import OUTCOMES, true_values
from ...ai.teaching.why import disagreement
from ...games.text import plural
from ..board import Overlay
from ..drawn import justified
from ..keys import bindings, key
from ..look import Part, compact
from .charts import legend, share_chart, value_and_bonus
from .tree_rows import LONGEST_NAME
from .view import SEARCH_KEYS, View, glossary

MOST_ROWS = 12
CHART_ROWS = (6, 22)  # the least and the most


class Balance(NamedTuple):
    root: Snapshot
    next: Child | None  # the move that selection would take
    shares: Shares
    truth: dict[Any, float] | None


class TradeOff(View[Balance]):
    BINDINGS = bindings(key("space", "run(1)", "run 1", "Run one simulation"), SEARCH_KEYS)
    SIDE, NOTE_ROWS = 52, (3, 4)
    NOTES = glossary("Q", "V", "n, N", "bonus", "UCT", "P", "true")

    def read(self) -> Balance:
        lab, root = self.lab, self.lab.snapshot()
        shares = lab.shares([child.move for child in root.children[:3]])
        upcoming = None if lab.search.finished else lab.next_choice() or by_score(root)[0]
        return Balance(root, upcoming and root.child(upcoming.move), shares, true_values(lab.game))

    def show(self, state: Balance) -> None:
        self.state = state
        game: Any = self.lab.game
        self.stage.show(
            game, Overlay(ranks=[child.move for child in state.root.children[:3] if child.visits])
        )

    def heading(self, state: Balance, width: int) -> Text:
        return self.look.text((self.look.math(f"UCT = {state.root.formula}"), "strong"))

    def side_lines(self, state: Balance, width: int, height: int) -> Sequence[Text]:
        look, least, most = self.look, *CHART_ROWS
        scored = [child for child in state.root.children if child.score is not None]
        room = max(2, min(MOST_ROWS, height - 1 - least * (height >= least + 5)))
        shown = scored[:room]
        if state.next and state.next in scored[room:]:
            shown[-1] = state.next
        if not shown:
            return []
        names = min(LONGEST_NAME, max(4, *(len(label(child.move)) for child in shown)))
        name, truth = state.root.value_name, " true" * bool(state.truth)
        sums = [written_terms(child, 3 if width >= 46 else 2) or ("", "", "") for child in shown]
        widths = [max(len(terms[at]) for terms in sums) for at in range(3)]
        columns = " {{:>{}}}+{{:>{}}}={{:>{}}}".format(*widths)
        cells = max(0, width - names - 8 - len(columns.format("", "", "") + truth))
        heading = columns.format(name, "bonus", "UCT").lstrip() + truth
        top = max(1.0, *(child.score or 0 for child in shown))
        key = legend(look, name)
        left = look.text(("visits".rjust(names + 7), "muted"), " ", key if cells >= key.cell_len else "")
        lines = [justified(left, look.text((heading, "muted")), width)]
        for child, terms in zip(shown, sums, strict=True):
            lit, value, bonus = child is state.next, child.value or 0, child.bonus or 0
            role = "strong" if lit else "plain"
            lines.append(
                look.text(
                    ("▸" if lit else " ", "key"),
                    (f"{label(child.move)[:names]:<{names}} {compact(child.visits):>5} ", role),
                    value_and_bonus(look, value, bonus, top, cells, lit),
                    (columns.format(*terms), role),
                    (f" {OUTCOMES[state.truth[child.move]]:>4}" if state.truth else "", "muted"),
                )
            )
        rest = height - len(lines)
        return [
            *lines,
            *[Text()] * (rest > least),
            *share_chart(look, state.shares, width, min(most, rest - (rest > least))),
        ]

    def note_lines(self, state: Balance, width: int) -> Sequence[Text]:
        look, upcoming = self.look, state.next
        if upcoming is None:
            return look.prose(width, "The outcome is certain, so there is nothing left to choose.")
        if upcoming.score is None:
            untried = plural(sum(not child.visits for child in state.root.children), "move")
            return look.prose(width, f"Untried moves go first: {untried} to go. `2` runs 100 simulations.")
        leader = max(
            (child for child in state.root.children if not child.proof), key=lambda child: child.value or 0
        )
        name = state.root.value_name
        why: list[Part] = (
            [f"It has the best {name}, so this is ", ("exploiting", "best"), "."]
            if (upcoming.value or 0) >= (leader.value or 0)
            else [f"{label(leader.move)} has a better {name}, so this is ", ("exploring", "accent"), "."]
        )
        lines = look.wrap(width, "Next it will try ", (label(upcoming.move), "strong"), ". ", *why)
        return lines + look.prose(width, "`+` and `-` change c, which scales every bonus.")

    def status_text(self) -> Text:
        return self.look.text((self.state and disagreement(self.state.root)) or "")
