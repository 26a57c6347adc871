"""From a spec, which holds only what was asked for, to every setting, and then to the search itself."""

import os
from functools import partial
from typing import TYPE_CHECKING, Any

from ...games import BadOption, Game
from ..games import profile_of
from ..mcts.adapters import PythonGame
from ..mcts.guided import Guide
from ..mcts.settings import DEFAULT_SIMS, Settings
from .levels import STRONGEST_FROM, in_like_time, level_settings, strongest_engine
from .spec import DEFAULT_ENGINE, Spec

if TYPE_CHECKING:
    from ..mcts.evaluators import Evaluator
    from ..mcts.search import Search

# For every game, unless its profile says otherwise. `puct` lays its settings over those of `guided`.
GUIDED = {"solver": True, "transpositions": True, "reuse": True}
PUCT = {"priors": True, "widening": False, "transpositions": True, "expand": 1, "c": 0.8, "caution": 0.1}


def settings_for(spec: Spec, game: object) -> Settings:
    engine, level = spec.name, {}
    if "level" in spec.options:
        if engine == DEFAULT_ENGINE and spec.options["level"] >= STRONGEST_FROM:
            engine = strongest_engine(game)
        level = level_settings(game, spec.options["level"], engine)
        if "time" in spec.options:
            del level["sims"]
    options = {} if engine == "uct" else GUIDED | profile_of(game).guided_settings(game)
    if engine == "puct":
        options |= PUCT | profile_of(game).puct_settings(game)
    options |= level | spec.options
    options.pop("level", None)
    if "time" in options:
        options.setdefault("threads", available_cores())
    else:
        options.setdefault("sims", DEFAULT_SIMS)
    return Settings.of(engine, options)


def strongest(game: object, **options: Any) -> Spec:
    """The player for hints and reviews. With no budget, it thinks as long as the default engine does."""
    engine = strongest_engine(game)
    if engine != DEFAULT_ENGINE and not options.keys() & {"sims", "time"}:
        options["sims"] = in_like_time(DEFAULT_SIMS, engine)
    return Spec(engine).with_options(**options)


def create_search(
    game: Game | PythonGame, settings: Settings, evaluator: "Evaluator | None" = None
) -> "Search":
    """An empty tree, with the game's guide and network. An `evaluator` takes the network's place."""
    # These load NumPy, which a screen should not wait for until it searches.
    from ..mcts.batched import BatchedSearch
    from ..mcts.parallel import LeafParallel, RootParallel
    from ..mcts.search import Search

    guides = partial(new_guide, game, settings)
    if settings.network and evaluator:
        return BatchedSearch(game, settings, guides, evaluator)
    if settings.network:
        from ..networks.evaluator import NetworkEvaluator

        if not isinstance(game, Game):
            raise BadOption(f"puct has no network for {type(game).__name__}; give it an evaluator")
        network, head_start = profile_of(game).adapt_network(game, NetworkEvaluator(game, settings.net))
        return BatchedSearch(game, settings, guides, network, head_start)
    if settings.parallel == "tree" or settings.threads == 1 or not isinstance(game, Game):
        return Search(game, settings, guides)
    return (RootParallel if settings.parallel == "root" else LeafParallel)(game, settings, guides)


def new_guide(game: object, settings: Settings) -> Guide:
    alone = settings.network and not (settings.lambda_ or settings.trust or settings.solver)
    guide = Guide() if alone else profile_of(game).guide(game)
    guide.plies = settings.plies
    return guide


def available_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux alone has it
    return len(allowed(0)) if allowed else os.cpu_count() or 1
