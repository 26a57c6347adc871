"""Textbook UCT beside OpenSpiel's C++ MCTS: simulations per CPU-second on one thread.

Both search the same positions with the same c, turn about: the empty board, and middle games reached by
seeded random play. Run it on an idle machine: python benchmarks/search_speed.py
"""

import argparse
import random
import time

import pyspiel

from mctsplay.ai.players.engine import measure
from mctsplay.ai.players.spec import Spec
from mctsplay.games import PASS, Game, Go, Gomoku, Othello, TicTacToe

# Our game, OpenSpiel's, whether it counts rows from the bottom, the moves of a middle game, and simulations.
CASES = {
    "Go 9×9": (Go(9), "go(board_size=9,komi=7.5)", True, 30, 5000),
    "Go 19×19": (Go(19), "go(board_size=19,komi=7.5)", True, 120, 1000),
    "Othello": (Othello(), "othello", False, 24, 5000),
    "Gomoku": (Gomoku(), "gomoku", False, 30, 5000),
    "Tic-tac-toe": (TicTacToe(), "tic_tac_toe", False, 2, 100_000),
}
PEER_C = 2 * 2**0.5  # its rewards run from -1 to 1, so this is our square root of 2


def both_positions(
    start: Game, name: str, flipped: bool, moves: int, seed: int
) -> tuple[Game, pyspiel.State]:
    chance, game, state = random.Random(seed), start.copy(), pyspiel.load_game(name).new_initial_state()
    for _ in range(moves):
        move = chance.choice([move for move in game.sensible_moves() if move != PASS])
        column, row = game.point_of(move)
        game.play(move)
        state.apply_action((game.height - 1 - row if flipped else row) * game.width + column)
    assert not game.is_over() and not state.is_terminal()
    return game, state


def peer_seconds(state: pyspiel.State, sims: int, seed: int) -> float:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(state.get_game(), evaluator, PEER_C, sims, 4000, False, seed, False)
    began = time.process_time()
    root = bot.mcts_search(state)
    assert root.explore_count == sims
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| Game | Position | Simulations | mctsplay | OpenSpiel | Ratio |")
    print("| --- | --- | --: | --: | --: | --: |")
    for title, (start, name, flipped, middle, sims) in CASES.items():
        for label, moves in (("empty", 0), (f"move {middle}", middle)):
            ours = theirs = 0.0
            for seed in range(arguments.seed, arguments.seed + arguments.rounds):
                game, state = both_positions(start, name, flipped, moves, seed)
                ours += measure(game, Spec.parse(f"uct:sims={sims},seed={seed}")).cpu_seconds
                theirs += peer_seconds(state, sims, seed)
            total = sims * arguments.rounds
            rates = f"{total / ours:,.0f} | {total / theirs:,.0f} | {theirs / ours:.1f}×"
            print(f"| {title} | {label} | {sims:,} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
