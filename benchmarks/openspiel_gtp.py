"""OpenSpiel's C++ MCTS as a GTP engine, so that `mctsplay match` can play it.

mctsplay match othello guided "gtp:python benchmarks/openspiel_gtp.py othello"

It resigns when its own search gives its best move less than a 10% chance.
"""

import argparse
import secrets
import sys

import pyspiel

from mctsplay.games import COLORS, PASS, create

PEER_C = 2 * 2**0.5  # its rewards run from -1 to 1, so this is our square root of 2
HOPELESS = -0.8


class Peer:
    def __init__(self, name: str, sims: int) -> None:
        self.name, self.sims = name, sims
        self.boardsize()

    def boardsize(self, size: str | None = None) -> None:
        self.game = create(self.name, size=int(size) if size and self.name != "othello" else None)
        titles = {"go": f"go(board_size={self.game.width},komi=7.5,max_game_length=2000)"}
        self.state = pyspiel.load_game(titles.get(self.name, self.name)).new_initial_state()
        rows = range(self.game.height)[:: -1 if self.name == "go" else 1]  # it counts Go's from the bottom
        self.moves = [
            self.game.move_at((column, row)) for row in rows for column in range(self.game.width)
        ] + [PASS]

    def play(self, color: str, move: str) -> None:
        assert COLORS[self.state.current_player()] == color
        self.state.apply_action(self.moves.index(move))
        self.game.play(move)

    def genmove(self, color: str) -> str:
        seed = secrets.randbits(30)
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(self.state.get_game(), evaluator, PEER_C, self.sims, 4000, False, seed, False)
        children = sorted(bot.mcts_search(self.state).children, key=lambda child: -child.explore_count)
        if children[0].total_reward < HOPELESS * children[0].explore_count:
            return "resign"
        # It does not know superko.
        move = next(move for child in children if not self.game.why_illegal(move := self.moves[child.action]))
        self.play(color, move)
        return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("go", "othello", "gomoku"))
    parser.add_argument("--sims", type=int, default=10_000)
    arguments = parser.parse_args()
    peer = Peer(arguments.game, arguments.sims)
    for command, *words in map(str.split, sys.stdin):
        answer = getattr(peer, command)(*words) if command in ("boardsize", "play", "genmove") else None
        print(f"= {answer or ''}\n", flush=True)
        if command == "quit":
            return


if __name__ == "__main__":
    main()
