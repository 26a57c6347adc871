import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from mctsplay.ai.matches.folder import Folder
from mctsplay.ai.matches.match import Match
from mctsplay.ai.matches.runner import run_match
from mctsplay.ai.matches.standings import Standings
from mctsplay.ai.players.spec import Spec


def _wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def _has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def wait_for():
    return _wait_for


@pytest.fixture
def wait_for_end():
    return lambda pids: _wait_for(lambda: all(map(_has_ended, pids)))


class Mock:
    def __init__(self, log):
        self.log = log

    def spec(self, name, habit, *moves):
        script = Path(__file__).with_name("mock_engine.py")
        words = [sys.executable, "-S", str(script), name.split(",")[0], habit, str(self.log), *moves]
        return f"{name}:{shlex.join(words)}"

    def lines(self):
        return self.log.read_text().splitlines() if self.log.exists() else []

    def heard(self):
        return [line for line in self.lines() if not line.startswith("pid ")]

    def pids(self):
        return [int(line[4:]) for line in self.lines() if line.startswith("pid ")]


@pytest.fixture
def mock(tmp_path):
    return Mock(tmp_path / "mock engine.log")


@pytest.fixture
def play():
    """Plays a match in this process, and returns its standings."""

    def play(game, *specs, games=2, seed=1, out=None, threads=1, executor=None, on_progress=None, **more):
        options = more.pop("options", {})
        standings = Standings(Match(game, options, tuple(map(Spec.parse, specs)), games, seed, **more))
        with ThreadPoolExecutor(threads) as pool:
            watch = (lambda: on_progress(standings)) if on_progress else lambda: None
            run_match(standings, executor or pool, 2 * threads, out and Folder(out), watch)
        return standings

    return play


@pytest.fixture
def launch():
    """Starts the real command in a process group of its own, as a shell would."""
    started = []
    # Run in the background, the tests ignore Ctrl+C, and the command would inherit that.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)

    def launch(*arguments):
        command = [sys.executable, "-m", "mctsplay.cli", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, **pipes))
        return started[-1]

    yield launch
    signal.signal(signal.SIGINT, usual)
    for process in started:
        process.kill()
        process.communicate()
