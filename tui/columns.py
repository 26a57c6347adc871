"""The columns of the search panel, and which of them a width has room for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..ai.mcts.snapshot import Child, Snapshot, written_terms
from ..games.text import printable
from .look import compact

LEAST_BAR = 8  # cells; with fewer, the bar goes behind the row
RANK, MOVE_AND_VISITS = 3, 9  # cells


@dataclass(frozen=True)
class Columns:
    """A row is its rank, move and visits, then a gap for a bar, then the numbers. They end with the sum."""

    snapshot: Snapshot
    shown: Sequence[Child]
    q: bool
    prior: bool
    ranks: bool = True
    roomy: bool = True
    digits: int = 3

    @classmethod
    def fitted(cls, snapshot: Snapshot, shown: Sequence[Child], width: int) -> Self:
        priors = snapshot.value_name != "P" and any(child.prior is not None for child in shown)
        columns = cls(snapshot, shown, q=snapshot.value_name == "V", prior=priors)
        for change, gap in columns._savings():
            if columns.gap(width) >= gap:
                break
            columns = replace(columns, **change)
        return columns

    def _savings(self) -> Iterator[tuple[dict, int]]:
        """What to give up, in order, each for the sake of a gap of so many cells."""
        proofs = any(child.proof for child in self.shown)
        yield {"roomy": False}, LEAST_BAR + 1
        # A network's priors are the point of watching it, so they come before the ranks and the bars.
        if self.snapshot.engine != "puct" or proofs:
            yield {"prior": False}, LEAST_BAR + 1
        for_proofs = 4 if proofs else 0  # a proof takes the gap, and Q's place if it must
        yield from ((change, for_proofs) for change in ({"ranks": False}, {"digits": 2}))
        yield from ((change, 0) for change in ({"prior": False}, {"q": False}, {"digits": 1}, {"digits": 0}))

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

    def q_cell(self, child: Child | None) -> str:
        if not self.q:
            return ""
        text = "Q" if child is None else "–" if child.q is None else f"{child.q:.{self.digits}f}"
        return text.rjust(self.digits + 3 + self.roomy)

    def numbers(self, child: Child | None) -> str:
        """With None, their headings."""
        return self.q_cell(child) + self._prior_cell(child) + self._sum(child)

    @property
    def _start_width(self) -> int:
        needed = (len(printable(child.move)) + 1 + len(compact(child.visits)) for child in self.shown)
        return max(MOVE_AND_VISITS + 2 * self.roomy, *needed, 0)

    def _prior_cell(self, child: Child | None) -> str:
        if not self.prior:
            return ""
        if self.roomy:
            return ("Prior" if child is None else f"{child.prior or 0:.1%}").rjust(7)
        cells = 4 + any((each.prior or 0) >= 0.995 for each in self.shown)
        return ("P" if child is None else f"{child.prior or 0:.0%}").rjust(cells)

    def _sum(self, child: Child | None) -> str:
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
