"""Short random openings that are roughly even and all different, even when turned or mirrored."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...games import Game, Point
from ..players.baselines.minimax import Minimax

Opening = tuple[str, ...]
MISSES = 200  # this many repeated or uneven openings in a row mean that a length is used up


class Recipe(NamedTuple):
    lengths: tuple[int, ...] = (2, 4)  # in plies; each is used up before the next
    suits: Callable[[Game, Point], bool] = lambda game, point: True
    depth: int = 0  # of the minimax search that vets an opening, if one does
    tolerance: int = 0  # the largest advantage that the search may find


def _from_edge(game: Game, point: Point) -> int:
    column, row = point
    return min(column, row, game.width - 1 - column, game.height - 1 - row)


def _third_line_or_above(game: Game, point: Point) -> bool:
    return _from_edge(game, point) >= min(2, (min(game.width, game.height) - 3) // 2)


def _near_an_edge(game: Game, point: Point) -> bool:
    """In open space, whoever has the move in Gomoku wins by force. Room is what the edge takes away."""
    return _from_edge(game, point) >= min(3, (min(game.width, game.height) - 3) // 2)


RECIPES = {
    "go": Recipe((4, 6), _third_line_or_above),
    "othello": Recipe((6, 8), depth=4, tolerance=2),
    "gomoku": Recipe((3, 5), _near_an_edge),
    "tictactoe": Recipe((1, 2, 3, 4), depth=9),
}


def openings(start: Game, seed: int) -> Iterator[Opening]:
    """An endless series, which repeats only when the board has no new opening to offer."""
    return itertools.cycle(_distinct(start, random.Random(seed)))


def _distinct(start: Game, chance: random.Random) -> Iterator[Opening]:
    recipe = RECIPES.get(start.name, Recipe())
    minimax = Minimax(start.name) if recipe.depth else None
    points = itertools.product(range(start.width), range(start.height))
    suited = [start.move_at(point) for point in points if recipe.suits(start, point)]
    seen, found = set(), False
    for length in recipe.lengths:
        misses = 0
        while misses < MISSES:
            misses += 1
            game = _play_randomly(start, suited, length, chance)
            if game is None or (shape := _shape(game)) in seen:
                continue
            seen.add(shape)
            verdict = minimax and minimax.search(game, recipe.depth, minimax.candidates(game))
            if not verdict or abs(verdict.value) <= recipe.tolerance:
                misses, found = 0, True
                yield tuple(turn.move for turn in game.history)
    if not found:
        yield ()


def _play_randomly(start: Game, points: list[str], length: int, chance: random.Random) -> Game | None:
    game = start.copy()
    for _ in range(length):
        sensible = set(game.sensible_moves())
        if not (moves := [move for move in points if move in sensible]):
            return None
        game.play(chance.choice(moves))
    return None if game.is_over() else game


def _shape(game: Game) -> tuple[str, ...]:
    """The same for all the turnings and mirror images of a board."""
    rows = game.board()
    boards = (rows, ["".join(column) for column in zip(*rows, strict=True)])
    return min(
        tuple(row[::across] for row in board[::down])
        for board in boards
        for across in (1, -1)
        for down in (1, -1)
    )
