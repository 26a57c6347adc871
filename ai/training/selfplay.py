"""The engine plays itself, and keeps what each search thought. This is what the workers run."""

import math
import random
import time
from typing import Any

import numpy as np

from ...games import PASS, Game, create
from ..games import profile_of
from ..mcts.guided import GuidedSimulation
from ..mcts.search import Search
from ..mcts.snapshot import Snapshot
from ..players.presets import create_search, settings_for
from ..players.spec import Spec

PlayedGame = dict[str, Any]  # as docs/networks.md describes it

LONGEST_OPENING = 6  # random moves
EXPLORING = 0.08  # after the first few moves, this share is drawn by visits too
DECIDED = 0.07  # once a side's chances are this small, later moves teach little...
PLAYED_OUT = 0.08  # ...so only this share of such games goes on
MOVES_PER_POINT = 3
OWNED = 100  # an owner is stored as a whole number, from this for Black to its negative


def play_games(start: Game, spec: Spec, seed: int, seconds: float) -> list[PlayedGame]:
    """One game, and more until the time is up."""
    search = create_search(start, settings_for(spec.with_options(seed=seed), start))
    chance, began = random.Random(seed), time.monotonic()
    records = [play_game(start, search, chance)]
    while time.monotonic() - began < seconds:
        records.append(play_game(start, search, chance))
    return records


def play_game(start: Game, search: Search, chance: random.Random) -> PlayedGame:
    game, encoder = _opened(start, chance), profile_of(start).encoder(start)
    opening, turns = [turn.move for turn in game.history], []
    guides = [each.guide for each in search.simulations if isinstance(each, GuidedSimulation)]
    may_stop = chance.random() > PLAYED_OUT and not start.handicap  # which looks decided from its first move
    search.forget()
    while not game.is_over() and len(game.history) < MOVES_PER_POINT * game.width * game.height:
        search.move_to(game, chance.getrandbits(32))
        search.run(search.settings.sims or 1)
        snapshot = search.snapshot()
        visits, move = _visits(snapshot), snapshot.move
        if len(turns) < game.width or chance.random() < EXPLORING:
            move = chance.choices(list(visits), list(visits.values()))[0]
        chances = 0.5 if snapshot.chances is None else round(snapshot.chances, 4)
        owners = _whole(encoder.owners(game, guides))
        turns.append(
            {"move": move, "best": snapshot.move, "chances": chances, "visits": visits, "owners": owners}
        )
        game.play(move)
        # It can stop only where the playouts have told the owners, which the end would otherwise give.
        if may_stop and owners and len(turns) > 1 and all(_is_decided(turn) for turn in turns[-2:]):
            break
    over = game.is_over()
    return {
        "options": game.options,
        "opening": opening,
        "turns": turns,
        "result": game.result() if over else None,
        "owners": _whole(encoder.owners(game, guides)) if over else None,
    }


def _varied(start: Game, chance: random.Random) -> Game:
    """With one komi alone, a network would not learn what a point is worth."""
    if start.komi is None:
        return start.copy()
    deviation = start.width * chance.choice((0.2, 0.2, 0.2, 1.0))
    return create(start.name, **start.options | {"komi": start.komi + round(chance.gauss(0, deviation))})


def _opened(start: Game, chance: random.Random) -> Game:
    """After a few random moves, which gather more or less closely round a random point."""
    game, deviation = _varied(start, chance), chance.uniform(1.5, 1.5 + start.width / 2)
    focus = [side * chance.triangular() - 0.5 for side in (start.width, start.height)]

    def nearness(move: str) -> float:
        return math.exp(-((math.dist(focus, game.point_of(move) or focus) / deviation) ** 2))

    for _ in range(chance.randint(0, LONGEST_OPENING)):
        if moves := [move for move in game.sensible_moves() if move != PASS]:
            game.play(chance.choices(moves, [nearness(move) for move in moves])[0])
        if game.is_over():
            game.undo()
    return game


def _visits(snapshot: Snapshot) -> dict[str, int]:
    """Those that tell of a move's worth. A proof tells more, and a first visit is owed to the prior."""
    if snapshot.best and snapshot.best.proof:
        return {snapshot.move: 1}
    earned = {
        child.move: child.visits - 1 for child in snapshot.children if child.visits > 1 and not child.proof
    }
    return earned or {snapshot.move: 1}


def _is_decided(turn: dict[str, Any]) -> bool:
    return not DECIDED < turn["chances"] < 1 - DECIDED


def _whole(owners: np.ndarray | None) -> list[int] | None:
    return None if owners is None else np.rint(OWNED * owners).astype(int).tolist()
