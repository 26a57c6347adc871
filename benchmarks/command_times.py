"""How long each command takes, from the shell to its exit, on a small input and on a large one.

    python benchmarks/command_times.py [COMMAND...]

The inputs are seeded random games. Each search is compiled before it is timed, which on a first run adds
to the wait. CPU time includes a match's workers; Windows does not report it.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from mctsplay.games import PASS, Game, Go, Othello
from mctsplay.sgf import Record

PROGRAM = (sys.executable, "-m", "mctsplay.cli")


class Case(NamedTuple):
    line: str
    about: str = ""
    typed: str = ""  # its standard input


def random_game(game: Game, moves: int, seed: int = 1) -> Game:
    chance = random.Random(seed)
    while len(game.history) < moves and not game.is_over():
        game.play(chance.choice(game.sensible_moves()))
    return game


def write_inputs(folder: Path) -> None:
    def sgf(game: Game) -> str:
        return Record.from_game(game, "Black", "White").text()

    go = "".join(sgf(random_game(Go(19), 250, seed)) for seed in range(4))
    othello = [random_game(Othello(), 100, seed) for seed in range(4)]
    lists = "".join("".join(move for _, move in game.history if move != PASS) + "\n" for game in othello)
    (folder / "small.sgf").write_text(sgf(random_game(Go(9), 30)))
    (folder / "middle.sgf").write_text(sgf(random_game(Go(19), 100)))
    (folder / "large.sgf").write_text(go * 500)
    (folder / "othello.txt").write_text(lists * 100)


def gtp_exchange(size: int, moves: int) -> str:
    turns = (f"genmove {'bw'[move % 2]}\n" for move in range(moves))
    return f"boardsize {size}\nclear_board\n{''.join(turns)}quit\n"


def pbrain_exchange(size: int, boards: int) -> str:
    """The input ends without END, which would cut a search short."""
    positions = (f"BOARD\n{count % size},{count // size},2\nDONE\n" for count in range(boards))
    return f"START {size}\n{''.join(positions)}"


SMALL, LARGE = "Go 9×9, 30 moves", "2,000 games of Go 19×19, 250 moves each"
CASES = (
    Case("--help"),
    Case("show small.sgf", SMALL),
    Case("show large.sgf --number 2000", LARGE),
    Case("convert small.sgf small-copy.sgf", SMALL),
    Case("convert large.sgf large-copy.sgf", LARGE),
    Case("convert othello.txt othello.sgf", "400 transcripts"),
    Case("analyze tictactoe"),
    Case("analyze go"),
    Case("analyze go --size 19"),
    Case("analyze small.sgf", SMALL),
    Case("analyze large.sgf --number 2000", LARGE),
    Case("review small.sgf --sims 20 --seed 1", SMALL),
    Case("review middle.sgf --sims 20 --seed 1", "Go 19×19, 100 moves"),
    Case("match tictactoe uct:sims=100 random --games 2 --jobs 1 --seed 1"),
    Case("match tictactoe uct:sims=100 random --games 1000 --jobs 1 --seed 1"),
    Case("gtp --sims 20 --seed 1", "9×9, one move", gtp_exchange(9, 1)),
    Case("gtp --sims 20 --seed 1", "19×19, 200 moves", gtp_exchange(19, 200)),
    Case("pbrain --sims 100 --seed 1", "15×15, one move", pbrain_exchange(15, 1)),
    Case("pbrain --sims 100 --seed 1", "20×20, 200 moves", pbrain_exchange(20, 200)),
    Case("bench tictactoe --sims 1000"),
    Case("bench go --size 19 --sims 20000"),
)
# Between them, these compile all that the cases run.
WARM_UPS = (
    Case("analyze tictactoe --sims 1"),
    Case("match tictactoe uct:sims=1 random --games 2 --jobs 1"),
    Case("gtp --sims 1", typed=gtp_exchange(9, 1)),
    Case("pbrain --sims 1", typed=pbrain_exchange(15, 1)),
    Case("bench go --sims 1"),
)


def timed(case: Case, folder: Path) -> tuple[float, float]:
    """Seconds on the wall, and of CPU."""
    command = [*PROGRAM, *shlex.split(case.line)]
    before, began = os.times(), time.perf_counter()
    done = subprocess.run(command, cwd=folder, input=case.typed.encode(), capture_output=True)
    wall, after = time.perf_counter() - began, os.times()
    if done.returncode:
        sys.exit(f"mctsplay {case.line} failed:\n{done.stderr.decode(errors='replace')}")
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", help="such as show or match; default: all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        for case in WARM_UPS:
            timed(case, folder)
        print("| Command | Input | Wall, s | CPU, s |\n| --- | --- | --: | --: |")
        for case in CASES:
            if not arguments.commands or case.line.split()[0] in arguments.commands:
                wall, cpu = timed(case, folder)
                print(f"| `{case.line}` | {case.about} | {wall:.2f} | {cpu:.2f} |", flush=True)


if __name__ == "__main__":
    main()
