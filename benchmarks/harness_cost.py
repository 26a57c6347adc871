"""How much of a match's time goes to anything but the players' thinking. The target is under 5%.

    python benchmarks/harness_cost.py [--sims 1000] [--seconds 10] [--engine uct] [GAME...]

It plays each game on one worker process, saving every record, and compares the time on the wall with
the time that the players spent choosing moves. Start-up is paid once in a match, so it is shown apart.
"""

import argparse
import dataclasses
import tempfile
import time
from pathlib import Path

from mctsplay.ai.matches.folder import Folder
from mctsplay.ai.matches.match import Match
from mctsplay.ai.matches.runner import run_match
from mctsplay.ai.matches.standings import Standings
from mctsplay.ai.matches.workers import Workers, local_workers
from mctsplay.ai.players.spec import Spec
from mctsplay.games import GAMES


def timed(match: Match, workers: Workers) -> tuple[float, float]:
    """Seconds on the wall, and seconds of thinking."""
    standings = Standings(match)
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        run_match(standings, workers.executor, workers.ahead, Folder(Path(folder)))
        return time.perf_counter() - began, sum(row.seconds for row in standings.rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--sims", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=10, help="roughly, for each game")
    parser.add_argument("--engine", default="uct")
    arguments = parser.parse_args()
    spec = Spec.parse(arguments.engine).with_options(sims=arguments.sims)
    print(f"{'game':10} {'games':>6} {'start-up':>9} {'a game':>10} {'harness':>10} {'share':>6}")
    for name in arguments.games:
        trial = Match(name, {}, (spec, spec), games=2, seed=1)
        with local_workers(1) as workers:
            wall, thinking = timed(trial, workers)
            start_up, games = wall - thinking, 2 * max(1, round(arguments.seconds / thinking))
            wall, thinking = timed(dataclasses.replace(trial, games=games), workers)
        each, harness = 1000 * wall / games, 1000 * (wall - thinking) / games
        print(f"{name:10} {games:6} {start_up:7.1f} s {each:7.1f} ms {harness:7.2f} ms {harness / each:6.1%}")


if __name__ == "__main__":
    main()
