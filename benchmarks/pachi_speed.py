"""`guided` beside Pachi's default search: simulations a second from the empty board, on one thread.

python benchmarks/pachi_speed.py PACHI
"""

import argparse
import re
import shlex
import statistics
import subprocess

from mctsplay.ai.players.engine import measure
from mctsplay.ai.players.spec import Spec
from mctsplay.games import Go

SIMS, ROUNDS = 5000, 5


def peer_rate(command: str, size: int) -> float:
    """As Pachi itself reports it, which leaves out its start-up."""
    arguments = [*shlex.split(command), "-d", "3", "-r", "chinese", "-t", f"={SIMS}", "threads=1"]
    orders = f"boardsize {size}\nclear_board\nkomi 7.5\ngenmove black\nquit\n"
    log = subprocess.run(arguments, input=orders, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"(\d+) games/s", log)[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pachi", help="the command that starts Pachi, with no opening book in use")
    command = parser.parse_args().pachi
    for size in (9, 19):
        pairs = [
            (
                measure(Go(size), Spec.parse(f"guided:sims={SIMS},seed={seed}")).sims_per_second,
                peer_rate(command, size),
            )
            for seed in range(ROUNDS)
        ]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        print(f"{size}×{size}: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.2f}×")


if __name__ == "__main__":
    main()
