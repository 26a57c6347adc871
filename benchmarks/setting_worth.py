"""What several settings are worth, all from the same games.

    python benchmarks/setting_worth.py go guided:time=0.05 rave=on,off c=0.65,0.3,1.3 --games 1000

For each opening, the two sides draw different values of every setting, and play it with both colours.
So each game tells about each setting, where a match would tell about one. The Elo of a value is against
the setting's first value, on average over the values of the other settings.
"""

import itertools
import random
from collections.abc import Iterator

import click
import numpy as np

from mctsplay.ai.matches.match import Match
from mctsplay.ai.matches.openings import openings
from mctsplay.ai.matches.rating import fit
from mctsplay.ai.matches.referee import play_game
from mctsplay.ai.players.spec import Spec
from mctsplay.games import BLACK, GAMES, WHITE, create, reward_for

Values = dict[str, list[str]]  # by setting
Choice = dict[str, str]

PRIOR_GAMES = 0.04  # each value is given this much of a drawn game, so its rating is finite if it never wins


def pairs_of_games(
    game: str, options: dict[str, int], base: Spec, values: Values, seed: int
) -> Iterator[tuple[Choice, Choice, float]]:
    """What each side drew, and the first side's points from two games."""
    chance = random.Random(seed)
    for opening in openings(create(game, **options), seed):
        drawn = {name: chance.sample(each, 2) for name, each in values.items()}
        first, second = ({name: two[side] for name, two in drawn.items()} for side in (0, 1))
        players = base.with_options(**first), base.with_options(**second)
        match, points = Match(game, options, players, 2, chance.getrandbits(31)), 0.0
        for number, color in ((1, BLACK), (2, WHITE)):
            result, _ = play_game(match, number, opening, keep=False)
            points += reward_for(color, result.ending.black_reward)
        yield first, second, points


def report(values: Values, pairs: list[tuple[Choice, Choice, float]]) -> Iterator[str]:
    others = [(name, value) for name, each in values.items() for value in each[1:]]
    design = [
        [(first[name] == value) - (second[name] == value) for name, value in others]
        for first, second, _ in pairs
    ]
    games = [2] * len(pairs) + [PRIOR_GAMES] * len(others)
    points = [points for *_, points in pairs] + [PRIOR_GAMES / 2] * len(others)
    ratings = fit(np.vstack([design, np.eye(len(others))]), np.array(games), np.array(points))
    for (name, value), (elo, low, _) in zip(others, ratings, strict=True):
        yield f"{name}={value}, against {values[name][0]}: {elo:+.0f} ± {elo - low:.0f}"


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("spec")
@click.argument("settings", nargs=-1, required=True)
@click.option("--size", type=int)
@click.option("--games", type=click.IntRange(50), default=1000)
@click.option("--seed", type=int, default=1)
def main(game: str, spec: str, settings: tuple[str, ...], size: int | None, games: int, seed: int) -> None:
    values = {name: listed.split(",") for name, _, listed in (each.partition("=") for each in settings)}
    if any(len(each) < 2 for each in values.values()):
        raise click.UsageError("give each setting two values or more, as in rave=on,off")
    played = pairs_of_games(game, {"size": size} if size else {}, Spec.parse(spec), values, seed)
    pairs = list(itertools.islice(played, games // 2))
    print(f"{2 * len(pairs)} games", *report(values, pairs), sep="\n")


if __name__ == "__main__":
    main()
