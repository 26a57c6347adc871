"""The search, for Python programs."""

from functools import partial
from typing import TYPE_CHECKING, Any

from ..games import BadOption, Game
from . import guidance
from .mcts.budget import Control, spend
from .mcts.snapshot import Snapshot
from .mcts.subject import PythonGame
from .players.engine import Engine
from .players.presets import settings_for
from .players.spec import Spec

if TYPE_CHECKING:
    from .mcts.search import Search


def search(game: Game | PythonGame, *, engine: str | None = None, **options: Any) -> Snapshot:
    """Search a position, which is left unchanged, and report the best move and the root's children.

    The keywords are the engine options, such as `sims`, `time`, `c`, `seed`, `threads` and `memory`.
    """
    if isinstance(game, Game):
        return Engine(_spec(engine, options)).analyze(game)
    return spend(new_search(game, engine=engine, **options), Control())


def new_search(game: Game | PythonGame, *, engine: str | None = None, **options: Any) -> "Search":
    """An empty tree for a position, to run and inspect by hand."""
    from .mcts.parallel import create_search

    return create_search(game, settings_for(_spec(engine, options), game), partial(guidance.new_guide, game))


def _spec(engine: str | None, options: dict[str, Any]) -> Spec:
    spec = Spec.parse(engine) if engine else Spec()
    if not spec.searches:
        raise BadOption(f"engine must be a tree search, such as uct, not {spec.name}")
    return spec.with_options(**options)
