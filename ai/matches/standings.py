"""The running totals of a match."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...games import BLACK, WHITE, reward_for
from ..players.spec import Spec
from .match import Match, Result, partner
from .rating import Rating, Tally, rate

COLUMNS = ("games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high", "seconds_per_move")


@dataclass
class Row:
    spec: Spec
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0  # among the losses
    seconds: float = 0.0
    moves: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        return (self.wins + self.draws / 2) / self.games if self.games else None

    @property
    def seconds_per_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None


class Standings:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.results: dict[int, Result] = {}  # by number; under an SPRT, not all of them are counted yet
        self.rows = [Row(spec) for spec in match.players]
        self.tallies = {pairing: Tally() for pairing in match.pairings}
        self.forfeits: list[Result] = []
        self.verdict: str | None = None  # of the SPRT
        self._points: dict[int, float] = {}  # of each counted game, for the first of its pairing

    @property
    def games(self) -> int:
        return len(self._points)

    @property
    def finished(self) -> bool:
        return self.verdict is not None or self.games == self.match.total

    def add(self, result: Result) -> None:
        if self.results.setdefault(result.number, result) is not result:
            return
        if not (sprt := self.match.sprt):
            self._count(result)
            return
        # The test takes the games in order. Otherwise short games, which finish first, would sway it.
        while not self.verdict and (following := self.results.get(self.games + 1)):
            self._count(following)
            if self.games % 2 == 0:
                self.verdict = sprt.verdict(self.tallies[0, 1])

    def ratings(self) -> list[Rating]:
        """Relative to the last player."""
        if self.match.gauntlet:
            return [*(rate(2, {(0, 1): tally})[0] for tally in self.tallies.values()), Rating(0.0, 0.0, 0.0)]
        return rate(len(self.rows), self.tallies)

    def loser(self, result: Result) -> Spec:
        place = self.match.place(result.number)
        return self.match.players[place.white if result.ending.winner == BLACK else place.black]

    def as_json(self) -> dict[str, Any]:
        players = [
            {
                "spec": str(row.spec),
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "score": row.score,
                "elo": round(rating.elo),
                "elo_interval": [round(rating.low), round(rating.high)],
                "seconds_per_move": row.seconds_per_move,
                "forfeits": row.forfeits,
            }
            for row, rating in zip(self.rows, self.ratings(), strict=True)
        ]
        forfeits = [
            {"game": result.number, "spec": str(self.loser(result)), "reason": result.ending.reason}
            for result in sorted(self.forfeits)
        ]
        summary = {"games": self.games, "players": players, "seed": self.match.seed, "forfeits": forfeits}
        if sprt := self.match.sprt:
            evidence = sprt.evidence(self.tallies[0, 1])
            summary["sprt"] = {"elo0": sprt.low, "elo1": sprt.high, "llr": evidence, "verdict": self.verdict}
        return summary

    def as_csv(self, setting: str, values: Sequence[str]) -> str:
        """Of a sweep, in which a player for each of the setting's values meets the last player."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow((setting, *COLUMNS, "spec", "against"))
        for value, row, rating in zip(values, self.rows, self.ratings(), strict=False):
            counts = (row.games, row.wins, row.draws, row.losses)
            measures = (f"{row.score or 0:.4f}", *map(round, rating), f"{row.seconds_per_move or 0:.6f}")
            writer.writerow((value, *counts, *measures, row.spec, self.rows[-1].spec))
        return text.getvalue()

    def _count(self, result: Result) -> None:
        place, ending = self.match.place(result.number), result.ending
        for color, player in ((BLACK, place.black), (WHITE, place.white)):
            row, points = self.rows[player], reward_for(color, ending.black_reward)
            row.wins += points == 1
            row.draws += points == 0.5
            row.losses += points == 0
            row.forfeits += points == 0 and bool(ending.reason)
            row.seconds += result.seconds[color]
            row.moves += result.moves[color]
            if player == place.pairing[0]:
                self.tallies[place.pairing].add_game(points, self._points.get(partner(result.number)))
                self._points[result.number] = points
        if ending.reason:
            self.forfeits.append(result)
