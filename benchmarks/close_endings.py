"""Counts the finished Go games that the engine leads by half a point, and then fails to win.

    python benchmarks/scoring.py /usr/games/gnugo --keep games.json
    python benchmarks/close_endings.py games.json

Each of GNU Go's games is set up without its closing passes, under every rule set, with the komi that
leaves the engine half a point ahead. Its opponent takes any dame that it safely can, and otherwise
passes. The engine takes each colour, and starts from three places: on the move, after a pass, and
after a pass with the game's last dame still open.
"""

import argparse
import itertools
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mctsplay.ai.players.factory import create_player
from mctsplay.games import BLACK, NOBODY, PASS, WHITE, Go

STARTS = ("on the move", "after a pass", "last dame")
LONGEST = 200  # further moves


def stones_of(game: Go) -> dict[str, int]:
    points = itertools.product(range(game.width), range(game.height))
    return {game.move_at(point): game.stone_at(point) for point in points if game.stone_at(point) != NOBODY}


def safe_dame(game: Go) -> Iterator[str]:
    """The neutral points on which the player to move loses nothing."""
    score, side = game.score(), 1 - 2 * game.to_move
    for move in game.legal_moves():
        if move != PASS and not any(move in points for points in (*score.territory, score.must_fill)):
            after = game.after([move]).score()
            if (after.dead, after.seki) == (score.dead, score.seki) and side * (
                after.margin - score.margin
            ) >= 0:
                yield move


def set_up(stones: dict[str, int], size: int, rules: str, komi: float, to_move: int) -> Go:
    game = Go(size, komi=komi, rules=rules)
    game.set_up(stones, to_move)
    return game


def close_ending(record: dict, rules: str, engine: int, start: str) -> Go | None:
    """None if the game has no such ending, or its count is disputed."""
    size, played = record["size"], Go(record["size"], rules=record["rules"]).after(record["moves"])
    if played.outcome() != record["outcome"] or played.score().gaps:
        return None
    # The dame are filled in turn, so that what is left is finished under every rule set.
    filled = set_up(stones_of(played), size, "chinese", 0, engine)
    while move := next(safe_dame(filled), None):
        filled.play(move)
    stones = stones_of(filled)
    won = set_up(stones, size, "chinese" if rules == "tromp-taylor" else rules, 0, engine)
    komi = won.margin() - (0.5 if engine == BLACK else -0.5)
    if start == "last dame":
        own = [turn.move for turn in played.history + filled.history if turn.color == engine][::-1]
        for move in own[:10]:
            opened = set_up(
                {name: stones[name] for name in stones.keys() - {move}}, size, "chinese", 0, engine
            )
            if opened.dead == filled.dead and abs(opened.margin() - filled.margin()) == 1:
                stones = stones_of(opened)
                break
        else:
            return None
    if start == "on the move":
        return set_up(stones, size, rules, komi, engine)
    return set_up(stones, size, rules, komi, 1 - engine).after([PASS])


def opposing_move(game: Go) -> str:
    """It captures no dead stones, which changes nothing but a Tromp-Taylor count."""
    counted = set_up(stones_of(game), game.width, "chinese", 0, game.to_move)
    return next((move for move in safe_dame(counted) if not game.why_illegal(move)), PASS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=Path, help="the file that scoring.py keeps")
    parser.add_argument("--endings", type=int, default=100, help="for each rule set and start")
    parser.add_argument("--player", default="guided")
    parser.add_argument("--rules", nargs="+", default=Go.rule_sets)
    options = parser.parse_args()

    records, player = json.loads(options.games.read_text()), create_player(options.player)
    for rules, start in itertools.product(options.rules, STARTS):
        tally = Counter[bool]()
        for number, record in enumerate(records):
            engine = (BLACK, WHITE)[number // 2 % 2]
            if tally.total() == options.endings or not (game := close_ending(record, rules, engine, start)):
                continue
            player.new_game(record["seed"])
            before = str(game)
            while not game.is_over() and len(game.history) < LONGEST:
                game.play(player.choose(game).move if game.to_move == engine else opposing_move(game))
            tally[won := game.result() == 1 - engine] += 1
            if not won:
                moves = " ".join(turn.move for turn in game.history)
                print(f"seed {record['seed']}, {game.sides[engine]}: {moves}, {game.outcome()}\n{before}")
        print(f"{rules}, {start}: {tally[False]} of {tally.total()} not won", flush=True)


if __name__ == "__main__":
    main()
