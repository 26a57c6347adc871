"""How often the guided search keeps a win or a draw in an Othello ending, judged by solving it in full.

python benchmarks/othello_endings.py --empties 24 --engine guided:time=2,threads=1
"""

import itertools
import random
import time
from typing import Any

import click

from mctsplay.ai import search
from mctsplay.ai.games.othello.guide import new_guide
from mctsplay.ai.games.othello.lookahead import UNLIMITED, Lookahead
from mctsplay.games.native import compiled
from mctsplay.games.othello.game import Othello

RANDOM_PLIES = 8


def empty_squares(game: Othello) -> int:
    return 64 - sum(game.discs())


@compiled
def outcome(lookahead: Lookahead, position: Any, empties: int) -> int:
    """1, 0 or -1, for the player to move."""
    own, other = position.sides()
    lookahead.allowance = UNLIMITED
    score = lookahead.search(own, other, empties, -1.0, 1.0)
    return (score > 0) - (score < 0)


def close_ending(chance: random.Random, empties: int) -> Othello:
    """From a game between two quick searches, where neither is far ahead."""
    while True:
        game = Othello()
        for _ in range(RANDOM_PLIES):
            game.play(chance.choice(game.sensible_moves()))
        while not game.is_over():
            snapshot = search(game, engine="guided", sims=50, seed=chance.getrandbits(32), memory=1)
            if empty_squares(game) <= empties:
                if len(snapshot.children) > 1 and 0.25 < snapshot.children[0].chances < 0.85:
                    return game
                break
            game.play(snapshot.move)


@click.command(help=__doc__)
@click.option("--empties", type=click.IntRange(21, 28), default=24)
@click.option("--engine", default="guided:time=2,threads=1")
@click.option("--positions", type=click.IntRange(1), default=50)
@click.option("--seed", type=int, default=1)
def main(empties: int, engine: str, positions: int, seed: int) -> None:
    chance, lookahead = random.Random(seed), new_guide(Othello()).lookahead
    games = (close_ending(chance, empties) for _ in itertools.count())
    solved = ((game, outcome(lookahead, game.position, empties)) for game in games)
    kept = proven = sims = seconds = 0
    for game, before in itertools.islice((each for each in solved if each[1] >= 0), positions):
        began = time.process_time()
        snapshot = search(game, engine=engine, seed=seed)
        seconds, sims = seconds + time.process_time() - began, sims + snapshot.sims
        kept += -outcome(lookahead, game.after([snapshot.move]).position, empties - 1) == before
        proven += snapshot.best.proof is not None
    print(f"{kept} of {positions} kept, {proven} proven")
    print(f"{seconds / positions:.2f} CPU seconds each, at {sims / seconds:,.0f} simulations a second")


if __name__ == "__main__":
    main()
