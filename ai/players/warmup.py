"""Compiles a game's search ahead of its first move. Behind a screen, child processes do the work.

The compiler holds the interpreter for long stretches, which would make keys lag.
"""

import contextlib
import dataclasses
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from subprocess import DEVNULL, PIPE

from ...games import Game
from ..mcts.search import is_compiled
from ..mcts.settings import Settings
from ..networks.evaluator import NetworkEvaluator, is_ready
from .presets import create_search, new_guide

# It ends when its input closes, and so with this process, however that ends.
# Freeing what the compiler made, as it goes or at the end, would only add to the wait.
CHILD = """
import gc, os, pickle, sys, threading
gc.disable()
job = pickle.load(sys.stdin.buffer)
threading.Thread(target=lambda: (os.read(0, 1), os._exit(0)), daemon=True).start()
job()
os._exit(0)
"""

_one_at_a_time = threading.Lock()  # two players of one game wait for the same compile


def warm_up(game: Game, settings: Settings, on_compile: Callable[[], None] | None) -> None:
    settings = dataclasses.replace(settings, memory=1, threads=1)
    jobs = [
        partial(_compile_the_rest, game, settings.network, settings.net),
        partial(_compile, game, settings),
    ]
    with _one_at_a_time:
        ready = not settings.network or is_ready(game, settings.net)
        ready = ready and is_compiled(game, settings, partial(new_guide, game, settings))
        _run(jobs, None if ready else on_compile)


def warm_up_network(game: Game, net: str | None, on_compile: Callable[[], None] | None) -> None:
    with _one_at_a_time:
        _run([partial(_compile_the_rest, game, True, net)], None if is_ready(game, net) else on_compile)


def _run(jobs: list[Callable[[], None]], on_compile: Callable[[], None] | None) -> None:
    """Quickest first, so that this process loads one job's code while the next is still compiling."""
    children: list[subprocess.Popen[bytes]] = []
    if on_compile:
        on_compile()
        with contextlib.suppress(OSError):  # with too many processes, say, it happens here after all
            children.extend(map(_in_child_process, jobs))
    for job, child in zip_longest(jobs, children):
        if child:
            with child:
                child.wait()
        job()  # if the child failed, this shows why


def _compile(game: Game, settings: Settings) -> None:
    search = create_search(game.restarted(), settings)
    search.run(1)
    search.snapshot()


def _compile_the_rest(game: Game, network: bool, net: str | None) -> None:
    """All that the search's own entry point is not, which can be done beside it."""
    if network:
        NetworkEvaluator(game, net).encoder.encode(game, game.position, list)
    game.prepare()


def _in_child_process(job: Callable[[], None]) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", CHILD]
    child = subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)
    assert child.stdin
    pickle.dump(job, child.stdin)
    child.stdin.flush()
    return child
