"""Short random openings that are roughly even and all different, even when turned or mirrored."""

import itertools
import random
from collections.abc import Iterator

from ...games import Game
from ..games import Openings, profile_of
from ..players.baselines.minimax import Minimax

Opening = tuple[str, ...]
Shape = tuple[str, ...]

FEW = 20
MISSES = 200  # this many repeated or uneven openings in a row mean that a length is used up


def openings(start: Game, seed: int) -> Iterator[Opening]:
    """An endless series, which repeats only when the board has no new opening to offer."""
    return itertools.cycle(_distinct(start, random.Random(seed)))


def _distinct(start: Game, chance: random.Random) -> Iterator[Opening]:
    recipe, used = profile_of(start).openings, set()
    yield from _by_recipe(start, recipe, chance, used)
    if len(used) < FEW:  # a board too small for the recipe's idea of even
        yield from _by_recipe(start, recipe._replace(depth=0, lengths=(*recipe.lengths, 1)), chance, used)
    if not used:
        yield ()


def _by_recipe(start: Game, recipe: Openings, chance: random.Random, used: set[Shape]) -> Iterator[Opening]:
    minimax = Minimax(start.name) if recipe.depth else None
    margin = max(0, min(recipe.margin, (min(start.width, start.height) - 3) // 2))
    inner = itertools.product(range(margin, start.width - margin), range(margin, start.height - margin))
    points = [start.move_at(point) for point in inner]
    for length in recipe.lengths:
        misses = 0
        while misses < MISSES:
            misses += 1
            game = _play_randomly(start, points, length, chance)
            if game is None or (shape := _shape(game)) in used:
                continue
            verdict = minimax and minimax.search(game, recipe.depth, minimax.candidates(game))
            if not verdict or verdict.value in recipe.even:
                used.add(shape)
                misses = 0
                yield tuple(turn.move for turn in game.history)


def _play_randomly(start: Game, points: list[str], length: int, chance: random.Random) -> Game | None:
    game = start.copy()
    for _ in range(length):
        sensible = set(game.sensible_moves())
        if not (moves := [move for move in points if move in sensible]):
            return None
        game.play(chance.choice(moves))
    return None if game.is_over() else game


def _shape(game: Game) -> Shape:
    """The same for all the symmetries of a board."""
    rows = game.board()
    boards = (rows, ["".join(column) for column in zip(*rows, strict=True)])
    return min(
        tuple(row[::across] for row in board[::down])
        for board in boards
        for across in (1, -1)
        for down in (1, -1)
    )
