"""The count at the end of a game of territory, as people are shown it."""

from dataclasses import dataclass
from typing import NamedTuple


class ScoreLine(NamedTuple):
    label: str
    black: float
    white: float


@dataclass(frozen=True)
class Score:
    """Points are named as moves are. Each pair is Black's and then White's, so a colour indexes it."""

    rules: str  # the rule set's title
    by_area: bool  # whether living stones count; if not, prisoners do
    alive: frozenset[str]  # the stones that are neither dead nor in seki
    dead: frozenset[str]
    seki: frozenset[str]
    territory: tuple[frozenset[str], frozenset[str]]  # with the points under dead stones
    stones: tuple[int, int]  # living
    captures: tuple[int, int]  # taken by each side during play
    removed: tuple[int, int]  # dead stones that each side takes off at the end
    komi: float
    compensation: int  # what White is given for Black's handicap stones
    must_fill: frozenset[str]  # no territory, as filling the dame would force a connection there
    gaps: frozenset[str]  # where a border is open, so that the area behind it counts for nobody
    at_stake: tuple[int, int]  # the points behind those gaps that each side might yet enclose

    @property
    def lines(self) -> tuple[ScoreLine, ...]:
        """What adds up to `totals`, for a scoring view."""
        lines = [ScoreLine("Territory", *map(len, self.territory))]
        if self.by_area:
            lines.append(ScoreLine("Stones", *self.stones))
        else:
            lines += [ScoreLine("Captures", *self.captures), ScoreLine("Dead stones", *self.removed)]
        if self.compensation:
            lines.append(ScoreLine("Handicap", 0, self.compensation))
        return (*lines, ScoreLine("Komi", 0, self.komi))

    @property
    def totals(self) -> tuple[float, float]:
        return sum(line.black for line in self.lines), sum(line.white for line in self.lines)

    @property
    def margin(self) -> float:
        """Black's lead."""
        black, white = self.totals
        return round(black - white, 6)  # a komi such as 6.4 has no exact binary form

    @property
    def open_border(self) -> str:
        gaps = sorted(self.gaps)
        return f"The border is open at {' '.join(gaps[:3])}{'…' * (len(gaps) > 3)}"

    @property
    def in_doubt(self) -> bool:
        """Whether closing the gaps could change who wins."""
        black, white = self.at_stake
        return black + white > 0 and self.margin - white <= 0 <= self.margin + black
