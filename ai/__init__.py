"""The search and the players built on it. `search` is the way in for a Python program."""

from .api import new_search, search
from .mcts.adapters import BrokenEvaluator, BrokenGame, PythonGame
from .mcts.snapshot import Child, Proof, Snapshot

__all__ = [
    "BrokenEvaluator",
    "BrokenGame",
    "Child",
    "Proof",
    "PythonGame",
    "Snapshot",
    "new_search",
    "search",
]
