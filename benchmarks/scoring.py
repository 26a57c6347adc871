"""Compares the automatic count of finished Go games with GNU Go's.

    python benchmarks/scoring.py /usr/games/gnugo --games 200 --keep games.json

GNU Go plays both sides after four random moves: quickly at level 0, then at level 10 from the first two
passes, since level 0 leaves borders open. Level 10 also gives the count. Games alternate between
Chinese and Japanese rules; of each 25, one is 13×13 and the rest are 9×9.
"""

import argparse
import json
import random
import subprocess
import time
from pathlib import Path
from typing import Any

from mctsplay.games import COLORS, Go


def reference_game(gnugo: str, seed: int) -> dict[str, Any]:
    size, rules = 13 if seed % 25 == 24 else 9, ("chinese", "japanese")[seed % 2]
    game, choices = Go(size, rules=rules), random.Random(seed)
    for _ in range(4):
        game.play(choices.choice(game.legal_moves()[:-1]))
    moves = [turn.move for turn in game.history]
    # Each level has a process of its own, because GNU Go remembers what it read at the lower one.
    quick = finish(gnugo, size, rules, seed, moves, level=0, count=False)
    return finish(gnugo, size, rules, seed, quick["moves"][:-2], level=10, count=True)


def finish(gnugo: str, size: int, rules: str, seed: int, moves: list[str], level: int, count: bool) -> dict:
    options = (
        f"--mode gtp --never-resign --positional-superko --{rules}-rules --level {level} --seed {seed + 1}"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([gnugo, *options.split()], stdin=pipe, stdout=pipe, text=True) as program:

        def ask(command: str) -> str:
            print(command, file=program.stdin, flush=True)
            answer = "".join(iter(lambda: program.stdout.readline().lstrip("\n"), ""))
            if not answer.startswith("="):
                raise SystemExit(f"GNU Go answered {command!r} with {answer!r}")
            return answer[1:].strip()

        game = Go(size, rules=rules)
        ask(f"boardsize {size}")
        ask(f"komi {game.komi}")
        for move in moves:
            ask(f"play {COLORS[game.to_move]} {move}")
            game.play(move)
        while not game.is_over():
            game.play(ask(f"genmove {COLORS[game.to_move]}"))
        record = {"seed": seed, "size": size, "rules": rules, "moves": [turn.move for turn in game.history]}
        if count:
            record |= {"outcome": ask("final_score"), "dead": ask("final_status_list dead").split()}
        return record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gnugo", help="the GNU Go program")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game; 0 to 249 tuned the count")
    parser.add_argument("--keep", type=Path, help="a file to save the games in, or read them from")
    parser.add_argument("--boards", action="store_true", help="show each board that is counted differently")
    options = parser.parse_args()

    if options.keep and options.keep.exists():
        records = json.loads(options.keep.read_text())
    else:
        records = [reference_game(options.gnugo, options.seed + number) for number in range(options.games)]
        if options.keep:
            options.keep.write_text(json.dumps(records))

    Go().prepare()
    agreed, seconds = {"winner": 0, "margin": 0, "dead stones": 0}, 0.0
    for record in records:
        game = Go(record["size"], rules=record["rules"]).after(record["moves"])
        began = time.process_time()
        ours, theirs, disputed = game.outcome(), record["outcome"], game.dead ^ set(record["dead"])
        seconds += time.process_time() - began
        agreed["winner"] += ours[0] == theirs[0]
        agreed["margin"] += ours == theirs
        agreed["dead stones"] += not disputed
        if ours != theirs or disputed:
            print(f"seed {record['seed']}, {game.rules}: {ours}, GNU Go {theirs}", *sorted(disputed))
            if options.boards:
                print(game)
    for what, count in agreed.items():
        print(f"same {what}: {count} of {len(records)} ({count / len(records):.1%})")
    print(f"{1000 * seconds / len(records):.0f} ms of CPU a count")


if __name__ == "__main__":
    main()
