"""Compiles a game's search ahead of its first move. Behind a screen, a child process does the work.

The compiler holds the interpreter for long stretches, which would make keys lag.
"""

import atexit
import dataclasses
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial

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
            _in_child_process(game, settings, stepping)
        _compile(game, settings, stepping)


def _compile(game: Game, settings: Settings, stepping: bool) -> None:
    search = Search(game.restarted(), settings, partial(guidance.new_guide, game))
    search.run(1)
    if stepping:
        search.run_phase(SELECT)
    search.snapshot()
    game.prepare()


def _in_child_process(game: Game, settings: Settings, stepping: bool) -> None:
    """If the child fails, the caller's own compile shows why."""
    command = [sys.executable, "-P", "-m", __name__]
    child = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    atexit.register(child.kill)
    child.communicate(pickle.dumps((game, settings, stepping)))
    atexit.unregister(child.kill)


if __name__ == "__main__":
    _compile(*pickle.load(sys.stdin.buffer))
