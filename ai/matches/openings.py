"""Short random openings that are roughly even and all different, even when turned or mirrored."""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from ...games import Game
from ..players.baselines.minimax import Minimax

Opening = tuple[str, ...]
Shape = tuple[str, ...]

FEW = 20
MISSES = 200  # this many repeated or uneven openings in a row mean that a length is used up


class Recipe(NamedTuple):
    lengths: tuple[int, ...] = (2, 4)  # in plies; each is used up before the next
    margin: int = 0  # lines along the edge that are left empty, where the board has room
    depth: int = 0  # of the minimax search that vets an opening, if one does
    even: range = range(1)  # the values of that search, for the player to move, that pass as even


RECIPES = {
    "go": Recipe((4, 6), margin=2),
    "othello": Recipe((6, 8), depth=4, even=range(-2, 3)),
    # Having the move is worth much in Gomoku, so it is even when the mover seems to stand worse.
    "gomoku": Recipe((3, 5), margin=1, depth=2, even=range(-52, -33)),
    "tictactoe": Recipe((1, 2, 3, 4), depth=9),
}


def openings(start: Game, seed: int) -> Iterator[Opening]:
    """An endless series, which repeats only when the board has no new opening to offer."""
    return itertools.cycle(_distinct(start, random.Random(seed)))


def _distinct(start: Game, chance: random.Random) -> Iterator[Opening]:
    recipe, used = RECIPES.get(start.name, Recipe()), set()
    yield from _by_recipe(start, recipe, chance, used)
    if len(used) < FEW:  # a board too small for the recipe's idea of even
        yield from _by_recipe(start, recipe._replace(depth=0, lengths=(*recipe.lengths, 1)), chance, used)
    if not used:
        yield ()


def _by_recipe(start: Game, recipe: Recipe, chance: random.Random, used: set[Shape]) -> Iterator[Opening]:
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
    """The same for all the turnings and mirror images of a board."""
    rows = game.board()
    boards = (rows, ["".join(column) for column in zip(*rows, strict=True)])
    return min(
        tuple(row[::across] for row in board[::down])
        for board in boards
        for across in (1, -1)
        for down in (1, -1)
    )
