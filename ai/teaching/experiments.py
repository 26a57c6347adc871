"""The measurements that the lessons make while the student watches."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...games import BLACK, WHITE, Game, TicTacToe, reward_for
from ..api import new_search
from ..matches.match import Match
from ..matches.referee import play_game
from ..players.baselines.minimax import MAX_DEPTH, Minimax
from ..players.baselines.policy import Policy
from ..players.spec import Spec
from .truth import true_values

MOST_COUNTED = 5_000_000  # lines of play; more would keep the student waiting


def flat_trap() -> Game:
    """O to move. The left corners do best in random games, and lose by force; the right ones draw."""
    return TicTacToe().after(["b3", "a2", "c2"])


def hidden_win() -> Game:
    """X to move. The centre wins most random games, and only draws; one corner wins by force."""
    return TicTacToe().after(["b1", "a3"])


def _choices_met(game: Game, depth: float, chance: random.Random) -> int:
    """The product of the numbers of moves along a random line. Its mean is the number of lines (Knuth)."""
    played, product = game.copy(), 1
    while len(played.history) - len(game.history) < depth and (moves := played.sensible_moves()):
        product *= len(moves)
        played.play(chance.choice(moves))
    return product


class Count(NamedTuple):
    number: int
    exact: bool


def lines_of_play(minimax: Minimax, game: Game, depth: int) -> Count:
    """Counted if there are few enough, or else estimated."""
    chance, samples = random.Random(0), 200
    estimate = sum(_choices_met(game, depth, chance) for _ in range(samples)) // samples
    if estimate > MOST_COUNTED:
        return Count(estimate, False)
    return Count(minimax.count_lines(game, depth), True)


def possible_games(minimax: Minimax, game: Game) -> Count:
    """Counted if there are few enough. Or else a low estimate, as rare long games add most of the rest."""
    chance = random.Random(0)
    estimates = [_choices_met(game, math.inf, chance) for _ in range(5)]
    if max(estimates) > MOST_COUNTED:
        return Count(min(estimates), False)
    return Count(minimax.count_lines(game, MAX_DEPTH), True)


class Foresight(NamedTuple):
    """One minimax search."""

    depth: int
    lines: Count  # that there are to this depth
    nodes: int  # positions that it really reached
    seconds: float
    move: str | None  # None if it gave up
    certain: bool


def look_ahead(
    minimax: Minimax, game: Game, depth: int, limit: float, stopped: Callable[[], bool]
) -> Foresight:
    lines = lines_of_play(minimax, game, depth)
    began = time.perf_counter()
    verdict = minimax.search(
        game, depth, minimax.candidates(game), lambda: stopped() or time.perf_counter() - began > limit
    )
    seconds = time.perf_counter() - began
    move, certain = (verdict.move, verdict.certain) if verdict else (None, False)
    return Foresight(depth, lines, minimax.nodes, seconds, move, certain)


class Trial(NamedTuple):
    c: float
    right: float  # the share of searches that chose a best move
    focus: float  # the mean share of the visits that a search gave to the move it chose


def try_c(game: Game, c: float, sims: int, searches: int, seed: int = 0) -> Trial:
    """Many textbook searches of a small game, marked against the true values."""
    truth = true_values(game) or {}
    search, found = new_search(game, engine="uct", c=c, memory=8), []
    for number in range(searches):
        search.move_to(game, seed * searches + number)
        search.run(sims)
        found.append(search.snapshot())
    right = sum(truth[each.move] == max(truth.values()) for each in found)
    focus = sum(each.children[0].visits / each.root_visits for each in found)
    return Trial(c, right / searches, focus / searches)


def network_opening(game: Game, seed: int) -> Game:
    """Some way into a game that the network plays against itself, with luck in its choices."""
    player = Policy(Spec("policy").with_options(temperature=1, seed=seed))
    while len(game.history) < game.width * game.height // 4:
        game = game.after([player.choose(game).move])
    return game


def duel(game: Game, specs: Sequence[Spec], games: int, seed: int) -> Iterator[float]:
    """The first player's reward in each game. They take turns to start."""
    match = Match(game.name, game.options, tuple(specs), games, seed)
    for number in range(1, games + 1):
        result, _ = play_game(match, number, (), keep=False)
        yield reward_for(BLACK if match.place(number).black == 0 else WHITE, result.ending.black_reward)
