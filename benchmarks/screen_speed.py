"""How soon the board appears, how soon a key shows while the engine thinks, and what an idle screen costs.

    python benchmarks/screen_speed.py [--cold]

It runs the real program in a pseudo-terminal, so it needs Linux. `--cold` starts with no compiled
code, and so times the keys during the first compile.
"""

import argparse
import contextlib
import os
import pty
import random
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

KEYS = 60
STARTS = 5


class Program:
    def __init__(self, arguments: str, environment: dict[str, str]) -> None:
        self.terminal, inside = pty.openpty()
        self.began = time.perf_counter()
        command = [sys.executable, "-m", "mctsplay.cli", *arguments.split()]
        self.process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=environment)
        os.close(inside)

    def until(self, text: str) -> float:
        """The time at which the program writes this."""
        output = b""
        while text.encode() not in output:
            output = output[-100:] + os.read(self.terminal, 2**16)
        return time.perf_counter()

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                os.read(self.terminal, 2**16)

    def answer_time(self, key: str, text: str) -> float:
        began = time.perf_counter()
        os.write(self.terminal, key.encode())
        return self.until(text) - began

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def running(arguments: str, cold: bool) -> Iterator[Program]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {"MCTSPLAY_HOME": home, "COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"}
        program = Program(arguments, os.environ | settings | ({"MCTSPLAY_CACHE": home} if cold else {}))
        try:
            yield program
        finally:
            program.process.terminate()
            with contextlib.suppress(OSError):  # reading fails once it has gone
                program.rest(10)
            program.process.wait()
            os.close(program.terminal)


def report(name: str, seconds: list[float]) -> None:
    print(
        f"{name:<36} median {statistics.median(seconds) * 1000:6.1f} ms, worst {max(seconds) * 1000:6.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", action="store_true")
    cold = parser.parse_args().cold
    starts, costs = [], []
    for _ in range(STARTS):
        with running("go --size 19", cold) as program:
            starts.append(program.until("Visits") - program.began)
            costs.append(program.cpu_seconds())
    report("Board on screen", starts)
    report("  processor time until then", costs)

    with running("go --size 19 --color white --time 3600", cold) as program:
        program.until("Compiling" if cold else "/s")
        lags = []
        for number in range(KEYS):
            program.rest(random.uniform(0.05, 0.15))
            lags.append(program.answer_time("hl"[number % 2], "m]"))  # the cursor's closing bracket
        report("Key to screen, " + ("compiling" if cold else "thinking on all cores"), lags)
        began = time.perf_counter()
        program.answer_time("q", "\x1b[?1049l")
        program.process.wait()
        report("Quitting meanwhile", [time.perf_counter() - began])

    with running("go --color white", cold) as program:
        report("The engine's first move", [program.until("Your move") - program.began])
        program.rest(1)
        before = program.cpu_seconds()
        program.rest(5)
        print(f"{'Idle':<36} {(program.cpu_seconds() - before) / 5:.1%} of a core")


if __name__ == "__main__":
    main()
