import itertools
import math
import random

import pytest

from mctsplay.ai.matches.rating import Sprt, Tally, expected_score, rate


def tally_of(pairs):
    tally = Tally()
    for first, second in pairs:
        tally.add_game(first)
        tally.add_game(second, first)
    return tally


def simulated(chance, elo, pairs, lopsided=0.0):
    """In a lopsided opening each side wins once."""
    score = (expected_score(elo) - lopsided / 2) / (1 - lopsided)
    for _ in range(pairs):
        yield (1, 0) if chance.random() < lopsided else (chance.random() < score, chance.random() < score)


def head_to_head(pairs):
    return rate(2, {(0, 1): tally_of(pairs)})[0]


def test_three_wins_in_four_is_191_elo():
    elo, low, high = head_to_head([(1, 1)] * 56 + [(1, 0)] * 38 + [(0, 0)] * 6)
    assert elo == pytest.approx(400 * math.log10(3))
    assert (low, high) == pytest.approx((137, 250), abs=4)


@pytest.mark.parametrize("pairs", [5, 100, 500_000])
def test_a_clean_sweep_has_a_finite_rating_that_beats_one_loss(pairs):
    swept, lost = Tally(), Tally()
    swept.pairs[2, 2], lost.pairs[2, 0] = pairs, pairs
    elo, low, high = rate(2, {(0, 1): swept})[0]
    assert 0 < low < elo < high < 4000
    assert elo > 400 * math.log10(2 * pairs - 1)
    assert rate(2, {(0, 1): lost})[0] == pytest.approx((-elo, -high, -low))


def test_nothing_but_draws_narrows_the_interval_without_closing_it():
    few, many = head_to_head([(0.5, 0.5)] * 5), head_to_head([(0.5, 0.5)] * 100)
    assert few.low < many.low < many.elo == 0 < many.high < 15 < few.high


@pytest.mark.parametrize(
    ("elo", "pairs", "lopsided"), [(0, 50, 0), (400, 10, 0), (200, 100, 0), (50, 100, 0.6)]
)
def test_the_interval_covers_the_truth_95_times_in_100(elo, pairs, lopsided):
    chance = random.Random(1)
    ratings = [head_to_head(simulated(chance, elo, pairs, lopsided)) for _ in range(500)]
    assert 0.93 <= sum(low <= elo <= high for _, low, high in ratings) / 500 <= 0.985


def test_a_round_robins_intervals_cover_the_truth():
    chance, truth, held = random.Random(2), (300, -100, 120, 0), 0
    for _ in range(200):
        pairings = itertools.combinations(range(4), 2)
        tallies = {(a, b): tally_of(simulated(chance, truth[a] - truth[b], 20)) for a, b in pairings}
        held += sum(
            low <= elo <= high for elo, (_, low, high) in zip(truth[:3], rate(4, tallies), strict=False)
        )
    assert 0.93 <= held / 600 <= 0.98


def test_a_round_robin_is_ordered_even_when_every_pairing_is_a_sweep():
    tallies = {pairing: tally_of([(1, 1)] * 50) for pairing in itertools.combinations(range(5), 2)}
    elos = [rating.elo for rating in rate(5, tallies)]
    assert elos == sorted(set(elos), reverse=True)


@pytest.mark.parametrize(("elo", "right"), [(0, "H0"), (100, "H1")])
def test_the_sprt_is_wrong_at_most_about_once_in_twenty(elo, right):
    chance, sprt, verdicts = random.Random(3), Sprt(0, 100), []
    for _ in range(400):
        tally = Tally()
        for first, second in simulated(chance, elo, 10_000, lopsided=0.3):
            tally.add_game(first)
            tally.add_game(second, first)
            if verdict := sprt.verdict(tally):
                verdicts.append(verdict)
                break
    assert 0.93 <= verdicts.count(right) / 400 < 1
