"""Runs `mctsplay watch` in a pseudo-terminal, and prints its resident memory as it goes. For Linux."""

import argparse
import os
import pty
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WATCH = ["watch", "othello", "guided", "puct:sims=50", "--games", "10000", "--delay", "0.5", "--pace", "0"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    minutes = parser.parse_args().minutes
    terminal, inside = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {
            "MCTSPLAY_HOME": home,
            "COLUMNS": "80",
            "LINES": "24",
            "TERM": "xterm-256color",
        }
        command = [sys.executable, "-m", "mctsplay.cli", *WATCH]
        process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=environment)
        began = time.monotonic()
        for part in range(1, 13):
            while time.monotonic() < began + 60 * minutes * part / 12:
                if select.select([terminal], [], [], 1)[0]:
                    os.read(terminal, 2**16)
            assert process.poll() is None, "it has ended"
            pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
            mebibytes, games = (
                pages * os.sysconf("SC_PAGE_SIZE") // 2**20,
                len(list(Path(home).rglob("*.sgf"))),
            )
            print(f"{minutes * part / 12:4.0f} min {games:4} games {mebibytes:5} MiB", flush=True)
        process.kill()
        process.wait()


if __name__ == "__main__":
    main()
