"""Times the SGF reader against sgfmill's on generated collections.

    python benchmarks/sgf_speed.py [MEGABYTES ...]

Each figure is the CPU time and the peak memory of a process of its own, the best of three.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sgfmill import sgf_grammar

from mctsplay import sgf


def open_first(path: Path) -> None:
    """What `show` and `replay` do: find every game, and parse one."""
    sgf.read(path).record(1)


def parse_all(path: Path) -> None:
    """Build every game's tree in turn, as `convert` does."""
    for _ in sgf.read(path):
        pass


def sgfmill(path: Path) -> None:
    """sgfmill's grammar alone, which builds no nodes and reads no values."""
    sgf_grammar.parse_sgf_collection(path.read_bytes())


READERS = {reader.__name__: reader for reader in (open_first, parse_all, sgfmill)}


def game_text(rng: random.Random, annotated: bool) -> str:
    """200 moves. Annotated, each has its clock, and some a comment or a variation, as a server's do."""
    points = rng.sample(
        [column + row for column in "abcdefghijklmnopqrs" for row in "abcdefghijklmnopqrs"], 202
    )
    text = "(;GM[1]FF[4]SZ[19]KM[6.5]PB[Black player]PW[White player]BR[9p]WR[9p]DT[2020-01-01]RE[B+R]\n"
    branches = 0
    for number, point in enumerate(points[:200]):
        color = "BW"[number % 2]
        text += f";{color}[{point}]"
        if annotated:
            text += f"{color}L[{rng.uniform(0, 600):.3f}]"
            text += "C[watcher [3k\\]: that looks (a little) slow]" * (number % 7 == 0)
            if number % 40 == 39:
                text += f"(;B[{points[200]}];W[{points[201]}])("
                branches += 1
        text += "\n" * (number % 10 == 9)
    return text + ";" * bool(branches) + ")" * (branches + 1) + "\n"


def measure(reader: str, path: Path) -> tuple[float, float]:
    runs = [subprocess.check_output([sys.executable, __file__, reader, path]).split() for _ in range(3)]
    return min((float(seconds), float(memory)) for seconds, memory in runs)


def main(sizes: list[float]) -> None:
    print(f"{'collection':<18}" + "".join(f"{name:>26}" for name in READERS))
    for megabytes in sizes:
        for annotated in (False, True):
            rng = random.Random(1)
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "games.sgf")
                with path.open("w") as file:
                    while file.tell() < megabytes * 1e6:
                        file.write(game_text(rng, annotated))
                results = [measure(reader, path) for reader in READERS]
            cells = (
                f"{took:.2f} s {memory:4.0f} MB {results[-1][0] / took:5.1f}x" for took, memory in results
            )
            label = f"{megabytes:g} MB {'annotated' if annotated else 'moves only'}"
            print(f"{label:<18}" + "".join(f"{cell:>26}" for cell in cells), flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] in READERS:
        started = time.process_time()
        READERS[sys.argv[1]](Path(sys.argv[2]))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(time.process_time() - started, peak)
    else:
        main([float(size) for size in sys.argv[1:]] or [10])
