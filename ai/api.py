"""The search, for Python programs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..games import BadOption, Game
from .mcts.adapters import PythonGame, accepts
from .mcts.budget import Control, spend
from .mcts.snapshot import Snapshot
from .networks import ALPHAZERO
from .players.engine import Engine
from .players.presets import create_search, settings_for
from .players.spec import DEFAULT_ENGINE, Spec

if TYPE_CHECKING:
    from .mcts.search import Search


def search(
    game: Game | PythonGame,
    *,
    engine: str | None = None,
    evaluator: Callable[[Any], Any] | None = None,
    **options: Any,
) -> Snapshot:
    """Search a position, which is left unchanged, and report the best move and the root's children.

    The keywords are the engine options, such as `sims`, `time`, `c`, `seed`, `threads` and `memory`.
    An `evaluator` takes a game and returns its moves' priors and the expected reward of the player to move.
    """
    if isinstance(game, Game) and evaluator is None:
        return Engine(_spec(engine, options)).analyze(game)
    return spend(new_search(game, engine=engine, evaluator=evaluator, **options), Control())


def new_search(
    game: Game | PythonGame,
    *,
    engine: str | None = None,
    evaluator: Callable[[Any], Any] | None = None,
    **options: Any,
) -> "Search":
    """An empty tree for a position, to run and inspect by hand."""
    from .mcts.evaluators import FunctionEvaluator

    if evaluator is None:
        return create_search(game, settings_for(_spec(engine, options), game))
    spec = _spec(engine, options, "puct")
    if not accepts(evaluator, game):
        raise BadOption(f"evaluator must be a function of one argument, the game, not {evaluator!r:.60}")
    if spec.name != "puct" or "net" in spec.options:
        raise BadOption("evaluator must be a function, and takes the place of the network of the engine puct")
    spec = spec.with_options(**ALPHAZERO | {"batch": 1, "threads": 1} | spec.options)
    return create_search(game, settings_for(spec, game), FunctionEvaluator(evaluator))


def _spec(engine: str | None, options: dict[str, Any], default: str = DEFAULT_ENGINE) -> Spec:
    spec = Spec.parse(default if engine is None or str(engine) == "" else engine)
    if not spec.searches:
        raise BadOption(f"engine must be a tree search, such as uct, not {spec.name}")
    return spec.with_options(**options)
