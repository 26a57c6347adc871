"""Makes the search that some settings describe, with the game's guide and network."""

from collections.abc import Callable
from functools import partial

from ...games import BadOption, Game
from ..games import profile_of
from ..mcts.batched import BatchedSearch
from ..mcts.evaluators import Evaluator
from ..mcts.guide import Guide
from ..mcts.parallel import LeafParallel, RootParallel
from ..mcts.search import Search
from ..mcts.settings import Settings
from ..mcts.subject import PythonGame


def create_search(game: Game | PythonGame, settings: Settings, evaluator: Evaluator | None = None) -> Search:
    guides = partial(new_guide, game, settings)
    if settings.network and evaluator:
        return BatchedSearch(game, settings, guides, evaluator)
    if settings.network:
        return _with_network(game, settings, guides)
    if settings.parallel == "tree" or settings.threads == 1 or not isinstance(game, Game):
        return Search(game, settings, guides)
    return (RootParallel if settings.parallel == "root" else LeafParallel)(game, settings, guides)


def new_guide(game: object, settings: Settings) -> Guide | None:
    if not settings.guided:
        return None
    alone = settings.network and not (settings.lambda_ or settings.trust or settings.solver)
    guide = Guide() if alone else profile_of(game).guide(game)
    guide.plies = settings.plies
    return guide


def _with_network(game: Game | PythonGame, settings: Settings, guides: Callable[[], Guide | None]) -> Search:
    from ..networks.evaluator import NetworkEvaluator

    if not isinstance(game, Game):
        raise BadOption(f"puct has no network for {type(game).__name__}; give it an evaluator")
    network, head_start = profile_of(game).adapt_network(game, NetworkEvaluator(game, settings.net))
    return BatchedSearch(game, settings, guides, network, head_start)
