"""The columns of the search panel, and which of them a width has room for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..ai.mcts.snapshot import Child, Snapshot, written_terms
from ..games.text import printable
from .look import compact

LEAST_BAR = 8  # cells; with fewer, the bar goes behind the row
RANK, MOVE_AND_VISITS = 3, 9  # cells


class Column(NamedTuple):
    heading: str
    meaning: str  # for the help page
    cell: Callable[[Child, "Layout"], str]
    applies: Callable[[Snapshot], bool] = lambda root: True
    long_heading: str = ""  # where there is room


Q = Column(
    "Q",
    "Their mean result for the side named: win 1, draw 0.5, loss 0",
    lambda child, layout: layout.decimal(child.q),
    applies=lambda root: root.value_name in ("V", ""),  # otherwise the sum begins with it
)
PRIOR = Column(
    "P",
    "The prior: how likely the move looked before any simulation",
    lambda child, layout: f"{child.prior or 0:3.{int(layout.roomy)}%}",
    applies=lambda root: root.value_name != "P" and any(child.prior is not None for child in root.children),
    long_heading="Prior",
)
LEAD = Column(
    "Lead",
    "The points by which that side can expect to win, if the network tells",
    lambda child, layout: "–" if child.lead is None else f"{child.lead:+.{int(abs(child.lead) < 99)}f}",
    applies=lambda snapshot: snapshot.lead is not None,
)
# The columns between the bar and the sum. When room is short, the last goes first. To add one, add it here:
#     Column("Depth", "The moves in its line", lambda child, layout: str(len(child.pv)))
COLUMNS = (Q, LEAD, PRIOR)

PANEL_NOTES = [  # for the help page
    ("Visits", "Simulations that began with this move, some kept from earlier turns"),
    *((column.heading, column.meaning) for column in COLUMNS),
    ("V", "The value that selection uses: Q with RAVE, proofs and the like"),
    ("UCT", "That value plus a bonus for few visits; the highest is tried next"),
    ("PV", "The line of best play that the search expects"),
]


@dataclass
class Layout:
    """A row is its rank, move and visits, then a gap for a bar, then the columns, and last the sum."""

    snapshot: Snapshot
    shown: Sequence[Child]
    columns: list[Column]
    ranks: bool = True
    roomy: bool = True
    digits: int = 3

    @classmethod
    def fitted(cls, snapshot: Snapshot, shown: Sequence[Child], width: int) -> Self:
        """Gives up one thing after another, each only if the gap is too narrow without that."""
        layout = cls(snapshot, shown, [column for column in COLUMNS if column.applies(snapshot)])
        proofs = any(child.proof for child in shown)
        layout.roomy = layout.gap(width) > LEAST_BAR
        # A network's priors are the point of watching it, so they come before the ranks and the bars.
        if layout.gap(width) <= LEAST_BAR and (snapshot.engine != "puct" or proofs) and snapshot.formula:
            layout.columns = [column for column in layout.columns if column is not PRIOR]
        for_proofs = 4 if proofs else 0  # a proof takes the gap, and Q's place if it must
        layout.ranks = layout.gap(width) >= for_proofs
        if layout.gap(width) < for_proofs:
            layout.digits = 2
        if layout.gap(width) < 0 and LEAD in layout.columns and snapshot.formula:  # V stands in for Q
            layout.columns = [column for column in layout.columns if column is not Q]
        while layout.gap(width) < 0 and layout.columns:
            layout.columns.pop()
        if replace(layout, digits=3).gap(width) >= for_proofs:  # a column that went may have left room
            layout.digits = 3
        while layout.gap(width) < 0 and layout.digits:
            layout.digits -= 1
        return layout

    def gap(self, width: int) -> int:
        return width - RANK * self.ranks - self._start_width - len(self.numbers(None))

    def start(self, child: Child | None) -> str:
        """The move and its visits, or with None their headings."""
        if child is None:
            room = RANK * self.ranks + self._start_width - len("Visits")
            names = (" # " * self.ranks + "Move ", "Move ", "")
            return next(name for name in names if len(name) <= room).ljust(room) + "Visits"
        name = printable(child.move)
        return name + compact(child.visits).rjust(self._start_width - len(name))

    def decimal(self, value: float | None) -> str:
        """With as many digits as there is room for."""
        return ("–" if value is None else f"{value:.{self.digits}f}").rjust(self.digits + 2)

    def q_cell(self, child: Child) -> str:
        return self._cell(Q, child) if self.columns[:1] == [Q] else ""

    def numbers(self, child: Child | None) -> str:
        """With None, their headings."""
        return "".join(self._cell(column, child) for column in self.columns) + self._sum(child)

    @property
    def _start_width(self) -> int:
        needed = (len(printable(child.move)) + 1 + len(compact(child.visits)) for child in self.shown)
        return max(MOVE_AND_VISITS + 2 * self.roomy, *needed, 0)

    def _cell(self, column: Column, child: Child | None) -> str:
        heading = (self.roomy and column.long_heading) or column.heading
        widest = max([len(heading), *(len(column.cell(each, self)) for each in self.shown)])
        return (heading if child is None else column.cell(child, self)).rjust(widest + 1 + self.roomy)

    def _sum(self, child: Child | None) -> str:
        if not self.snapshot.formula:
            return ""
        rows = [terms for each in self.shown if (terms := written_terms(each, self.digits))]
        value, bonus, score = (max([self.digits + 2, *(len(row[at]) for row in rows)]) for at in range(3))
        plus, equals = (" + ", " = ") if self.roomy else "+="
        cells = 1 + self.roomy + value + len(plus) + bonus + len(equals) + score
        if child is None:
            total = "UCT" if self.snapshot.engine not in ("flat", "policy") else "Sum"
            return f"{self.snapshot.value_name}{plus}{'Bonus':>{bonus}}{equals}{total:>{score}}".rjust(cells)
        terms = written_terms(child, self.digits)
        return (f"{terms[0]}{plus}{terms[1]:>{bonus}}{equals}{terms[2]:>{score}}" if terms else "–").rjust(
            cells
        )
