"""How many of a review's mistakes are real, and how many real ones it finds.

    python benchmarks/review_accuracy.py GAME [GAMES [SPEC]] [--missed]

The games are the engine's, at a small budget and with one move in eight made at random. Tic-tac-toe is
judged by minimax. In the others, the judge is a search twenty times as long as the review's.
--missed also looks for mistakes that the review did not report, which takes far longer.
"""

import random
import sys
from functools import cache

from mctsplay.ai import search
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.review import Reviewer
from mctsplay.games import Game, create, reward_for

LONG = 100_000
MOST_MOVES = 60
REAL, SERIOUS = 0.05, 0.25  # losses by the judge's measure
SOLVED: dict[str, float] = {}


def minimax(game: Game) -> float:
    if (board := str(game.board())) not in SOLVED:
        rewards = (minimax(game.after([move])) for move in game.legal_moves())
        SOLVED[board] = game.result() if game.is_over() else (min if game.to_move else max)(rewards)
    return SOLVED[board]


def sloppy_game(name: str, engine: str, seed: int) -> Game:
    game, rng = create(name), random.Random(seed)
    while not game.is_over() and len(game.history) < MOST_MOVES:
        sloppy = rng.random() < (0.5 if name == "tictactoe" else 0.125)
        game.play(
            rng.choice(game.legal_moves())
            if sloppy
            else search(game, engine=engine, sims=2000, seed=seed).move
        )
    return game


def main(name: str, games: int, spec: Spec, missed: bool) -> None:
    @cache
    def judge(moves: tuple[str, ...]) -> tuple[float, str]:
        """Black's chances, and the best move."""
        game = create(name).after(moves)
        if game.is_over():
            return game.result(), ""
        if name == "tictactoe":
            best = (min if game.to_move else max)(
                game.legal_moves(), key=lambda move: minimax(game.after([move]))
            )
            return minimax(game), best
        snapshot = search(game, engine=spec.name, sims=LONG, seed=0)
        return reward_for(game.to_move, snapshot.chances or 0), snapshot.move

    def loss(moves: tuple[str, ...], index: int, better: str) -> float:
        rewards = [reward_for(index % 2, judge((*moves[:index], move))[0]) for move in (better, moves[index])]
        return rewards[0] - rewards[1]

    played = reported = real = serious = found = 0
    for seed in range(1000, 1000 + games):
        game = sloppy_game(name, spec.name, seed)
        moves = tuple(turn.move for turn in game.history)
        *_, review = Reviewer(spec.with_options(seed=seed)).review(game)
        played, reported = played + len(moves), reported + len(review.mistakes)
        real += sum(loss(moves, each.number - 1, each.better) >= REAL for each in review.mistakes)
        for index in range(len(moves) if missed else 0):
            before, best = judge(moves[:index])
            fall = reward_for(index % 2, before) - reward_for(index % 2, judge(moves[: index + 1])[0])
            if fall >= SERIOUS / 2 and loss(moves, index, best) >= SERIOUS:
                serious, found = serious + 1, found + bool(review.mistake_at(index + 1))
    print(f"{name}, {spec}, {games} games, {played} moves")
    print(f"reported: {reported}, of which the judge sees a loss of {REAL:.0%} or more in {real}")
    if missed:
        print(f"moves that the judge sees lose {SERIOUS:.0%} or more: {serious}, of which reported: {found}")


if __name__ == "__main__":
    name, *rest = (word for word in sys.argv[1:] if word != "--missed")
    main(
        name, int(rest[0]) if rest else 4, Spec.parse(rest[1]) if rest[1:] else Spec(), "--missed" in sys.argv
    )
