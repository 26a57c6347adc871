"""Reads the lines of `kata-analyze` and `lz-analyze` as Snapshots."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress

from ....games import Game, IllegalMove
from ...mcts.snapshot import Child, Snapshot

DIALECTS = {"kata": 1, "lz": 10_000}  # the richer first, each with the rate that means certainty
MOST_VISITS = 2**63


class Reading:
    """Follows one search. `snapshot` is the newest that made sense, and has no children before the first."""

    def __init__(
        self, game: Game, engine: str, dialect: str, sims: int | None, seconds: float | None
    ) -> None:
        self._game, self._certain = game, DIALECTS[dialect]
        self._engine, self._sims, self._seconds = engine, sims, seconds
        self._children: list[Child] = []  # the program's choice first
        self.visits = 0
        self.began = time.monotonic()

    def snapshot(self, done: bool = True) -> Snapshot:
        return Snapshot(
            game=self._game.name,
            engine=self._engine,
            formula="",
            to_move=self._game.to_move,
            move=self._children[0].move if self._children else None,
            children=tuple(sorted(self._children, key=lambda child: -child.visits)),
            root_visits=self.visits,
            sims=self.visits,
            seconds=time.monotonic() - self.began,
            c=0.0,
            budget_sims=self._sims,
            budget_seconds=self._seconds,
            done=done,
        )

    def read(self, line: str) -> bool:
        """Whether the line held any analysis. Moves that make no sense, or are illegal here, are left out."""
        found: dict[str, tuple[float, Child]] = {}
        visits, doubt = 0, 0.0
        for entry in f" {line}".split(" info ")[1:]:
            with suppress(KeyError, ValueError, IllegalMove):
                head, _, tail = entry.partition(" pv ")
                words = head.split()
                fields = dict(zip(words[::2], words[1::2], strict=False))
                child = self._child(fields, tail.split())
                below = _real(fields["winrate"]) - _real(fields.get("lcb", fields["winrate"]))
                found[child.move] = _real(fields.get("order", str(len(found)))), child
                visits += child.visits * ("isSymmetryOf" not in fields)  # a mirror image repeats them
                doubt += below * (child.visits > 0)
        if not visits:
            return False
        self._children = [child for _, child in sorted(found.values(), key=lambda pair: pair[0])]
        self.visits = visits
        # KataGo's `reportAnalysisWinratesAs` may fix the side that it reports for, and no command reveals
        # that. But a lower bound for the mover, seen from the other side, lies above the win rate.
        if doubt < 0:
            self._children = [_reversed(child) for child in self._children]
        return True

    def _child(self, fields: dict[str, str], line: list[str]) -> Child:
        move, visits = self._spelt(fields["move"]), int(fields["visits"])
        if self._game.why_illegal(move) or not 0 <= visits < MOST_VISITS:
            raise ValueError
        q = self._rate(fields["winrate"]) if visits else None
        prior = self._rate(fields["prior"]) if "prior" in fields else None
        lead = _real(fields["scoreLead"]) if visits and "scoreLead" in fields else None
        pv = (move, *self._moves(line[1:]))
        return Child(move, visits, q, None, None, None, prior, None, pv, lead=lead)

    def _moves(self, words: list[str]) -> Iterator[str]:
        """Up to the first word that is no move, such as the name of a further field."""
        with suppress(IllegalMove):
            yield from map(self._spelt, words)

    def _spelt(self, move: str) -> str:
        return self._game.decode(self._game.encode(move.lower()))

    def _rate(self, word: str) -> float:
        if not 0 <= (rate := float(word) / self._certain) <= 1:
            raise ValueError
        return rate


def _real(word: str) -> float:
    if not math.isfinite(value := float(word)):
        raise ValueError
    return value


def _reversed(child: Child) -> Child:
    return child._replace(q=None if child.q is None else 1 - child.q, lead=child.lead and -child.lead)
