"""Plays the engine against itself, and keeps what each search thought."""

import random
from functools import partial
from typing import Any

import numpy as np

from ....games import PASS, Go
from ...mcts.search import Search
from ...mcts.settings import Settings
from . import defaults, new_guide

DECIDED = 0.06  # a game stops once a side's chances are this small: its moves would teach little
QUICK_SHARE = 0.5  # of moves get a short search and are not learned from, for more varied games


def play_game(size: int, sims: int, seed: int, weights: dict[str, np.ndarray]) -> dict[str, Any]:
    """The moves of one game, with the root's visits and Q for each that had a full search."""
    chance = random.Random(seed)
    game = Go(size, komi=chance.choice((5.5, 6.5, 7.5)))
    settings = Settings("guided", seed=seed, solver=False, memory=256, **defaults(game))
    search = Search(game, settings, partial(new_guide, game, weights))
    turns = []
    while not game.is_over():
        full = chance.random() > QUICK_SHARE
        search.move_to(game, chance.getrandbits(32))
        search.run(sims if full else sims // 12)
        snapshot = search.snapshot()
        visited = [child for child in snapshot.children if child.visits]
        move = snapshot.move
        if len(game.history) < size or chance.random() < 0.1:
            move = chance.choices(visited, [child.visits**0.8 for child in visited])[0].move
        turn: dict[str, Any] = {"move": move}
        if full:
            turn |= {"q": snapshot.chances, "visits": {child.move: child.visits for child in visited}}
        turns.append(turn)
        if move == PASS or (full and not DECIDED < turn["q"] < 1 - DECIDED):
            break
        game.play(move)
    return {"size": size, "komi": game.komi, "turns": turns}
