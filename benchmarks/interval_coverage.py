"""How often the 95% interval holds the true Elo, and how often the SPRT errs, in simulated matches.

python benchmarks/interval_coverage.py [--trials 2000]
"""

import argparse
import math
import random

from mctsplay.ai.matches.rating import Sprt, Tally, expected_score, rate

# The share of games that are drawn, and the share of openings that the same colour wins both times.
KINDS = {"no draws": (0, 0), "half drawn": (0.5, 0), "half lopsided": (0, 0.5)}


def play_pair(tally: Tally, chance: random.Random, elo: float, draws: float, lopsided: float) -> None:
    """The shares are of the most that a lead of `elo` leaves room for."""
    score = expected_score(elo)
    lopsided *= 2 * min(score, 1 - score)
    score = (score - lopsided / 2) / (1 - lopsided)
    draws *= 2 * min(score, 1 - score)
    if chance.random() < lopsided:
        first, second = 1, 0
    else:
        first, second = chance.choices((1, 0.5, 0), (score - draws / 2, draws, 1 - score - draws / 2), k=2)
    tally.add_game(first)
    tally.add_game(second, first)


def coverage(chance: random.Random, trials: int, games: int, elo: float, kind: str) -> float:
    held = 0
    for _ in range(trials):
        tally = Tally()
        for _ in range(games // 2):
            play_pair(tally, chance, elo, *KINDS[kind])
        rating = rate(2, {(0, 1): tally})[0]
        held += rating.low <= elo <= rating.high
    return held / trials


def wrong_verdicts(chance: random.Random, trials: int, sprt: Sprt, kind: str) -> tuple[float, int]:
    """Their share, with the truth at each hypothesis in turn, and the mean number of games."""
    wrong = games = 0
    for trial in range(trials):
        tally, (elo, right) = Tally(), ((sprt.low, "H0"), (sprt.high, "H1"))[trial % 2]
        while not (verdict := sprt.verdict(tally)):
            play_pair(tally, chance, elo, *KINDS[kind])
        wrong, games = wrong + (verdict != right), games + tally.games
    return wrong / trials, math.ceil(games / trials)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials, chance, leads = parser.parse_args().trials, random.Random(1), (0, 100, 400)
    print(f"{'':14} games", *(f"{lead:+7}" for lead in leads))
    for kind in KINDS:
        for games in (20, 100, 400):
            print(
                f"{kind:14} {games:5}",
                *(f"{coverage(chance, trials, games, lead, kind):7.1%}" for lead in leads),
            )
    for kind in KINDS:
        wrong, games = wrong_verdicts(chance, trials, Sprt(0, 50), kind)
        print(f"SPRT 0,50, {kind}: {wrong:.1%} wrong verdicts, after {games} games on average")


if __name__ == "__main__":
    main()
