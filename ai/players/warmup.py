"""Compiles a game's search ahead of its first move. Behind a screen, child processes do the work.

The compiler holds the interpreter for long stretches, which would make keys lag.
"""

import atexit
import contextlib
import dataclasses
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from subprocess import DEVNULL

from ...games import Game
from .. import guidance
from ..mcts.phases import SELECT, run, run_phase
from ..mcts.search import Search
from ..mcts.settings import Settings
from ..mcts.slot import Slot
from ..mcts.tree import Tree

_one_at_a_time = threading.Lock()  # two players of one game wait for the same compile


def warm_up(
    game: Game, settings: Settings, on_compile: Callable[[], None] | None, stepping: bool = False
) -> None:
    """`stepping` is for a guided search that will also run a phase at a time."""
    settings = dataclasses.replace(settings, memory=1, threads=1)
    position, guide = type(game.position), type(guidance.new_guide(game) if settings.guided else None)
    with _one_at_a_time:
        classes = (Tree, Slot, position, position, guide, guide)
        if on_compile and not (run_phase.is_ready(int, *classes) if stepping else run.is_ready(*classes)):
            on_compile()
            with contextlib.suppress(OSError):  # with a full disk, say, it happens here after all
                _in_child_processes(partial(_compile, game, settings, stepping), game.prepare)
        _compile(game, settings, stepping)
        game.prepare()


def _compile(game: Game, settings: Settings, stepping: bool) -> None:
    search = Search(game.restarted(), settings, partial(guidance.new_guide, game))
    search.run(1)
    if stepping:
        search.run_phase(SELECT)
    search.snapshot()


def _in_child_processes(*jobs: Callable[[], None]) -> None:
    """Side by side. If a child fails, the caller's own compile shows why."""
    script = "import gc, pickle, sys; gc.disable(); pickle.load(sys.stdin.buffer)()"
    children = []
    for job in jobs:
        with tempfile.TemporaryFile() as order:
            pickle.dump(job, order)
            order.seek(0)
            command = [sys.executable, "-P", "-c", script]
            children.append(subprocess.Popen(command, stdin=order, stdout=DEVNULL, stderr=DEVNULL))
        atexit.register(children[-1].kill)
    for child in children:
        child.wait()
        atexit.unregister(child.kill)
