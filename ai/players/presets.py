"""From a spec, which holds only what was asked for, to every setting, and then to the search itself."""

import contextlib
import os
from functools import partial
from typing import TYPE_CHECKING, Any

from ...games import BadOption, Game
from ..games import foreign_kind, profile_of
from ..mcts.adapters import PythonGame
from ..mcts.guided import Guide
from ..mcts.settings import DEFAULT_SIMS, Settings
from ..networks.library import locate
from .spec import DEFAULT_ENGINE, Spec

if TYPE_CHECKING:
    from ..mcts.evaluators import Evaluator
    from ..mcts.search import Search

# For every game, unless its profile says otherwise. `puct` lays its settings over those of `guided`.
GUIDED = {"solver": True, "transpositions": True, "reuse": True}
PUCT = {"priors": True, "widening": False, "transpositions": True, "expand": 1, "c": 0.8, "caution": 0.1}

SOLVING_FROM = 4  # the first level that uses the solver
STRONGEST_FROM = 9  # these levels use whichever engine is strongest in the game
NETWORK_COST = 10  # simulations of `guided` in about the time of one of `puct`


def settings_for(spec: Spec, game: object) -> Settings:
    engine, level, net = spec.name, {}, spec.options.get("net")
    foreign = foreign_kind(game, net and locate(net))
    if "level" in spec.options:
        if engine == DEFAULT_ENGINE and spec.options["level"] >= STRONGEST_FROM:
            engine = strongest_engine(game)
        level = level_settings(game, spec.options["level"], engine, net)
        if "time" in spec.options:
            del level["sims"]
    options = {} if engine == "uct" else GUIDED | profile_of(game).guided_settings(game)
    if engine == "puct":
        options |= PUCT | profile_of(game).puct_settings(game)
        if foreign:
            options |= foreign.settings(game)
    options |= level | spec.options
    options.pop("level", None)
    if "time" in options:
        options.setdefault("threads", available_cores())
    else:
        # A large network would take minutes over the usual budget.
        options.setdefault("sims", in_like_time(DEFAULT_SIMS, engine, game, net) if foreign else DEFAULT_SIMS)
    return Settings.of(engine, options)


def strongest(game: object, **options: Any) -> Spec:
    """The player for hints and reviews. With no budget, it thinks as long as the default engine does."""
    engine = "puct" if options.get("net") else strongest_engine(game)
    if engine != DEFAULT_ENGINE and not options.keys() & {"sims", "time"}:
        options["sims"] = in_like_time(DEFAULT_SIMS, engine, game, options.get("net"))
    return Spec(engine).with_options(**options)


def with_network(spec: Spec, net: str | None) -> Spec:
    """A top level played by this network, on any board. Every other player stays as it is."""
    is_top = spec.name == DEFAULT_ENGINE and spec.options.get("level", 0) >= STRONGEST_FROM
    return Spec("puct").with_options(**spec.options, net=net) if net and is_top else spec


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
        network = NetworkEvaluator(game, settings.net)
        if network.gives_lead:  # which tells moves apart even in a handicap game
            return BatchedSearch(game, settings, guides, network)
        return BatchedSearch(game, settings, guides, *profile_of(game).adapt_network(game, network))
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


def strongest_engine(game: object) -> str:
    """At equal time."""
    return "puct" if isinstance(game, Game) and game.size in profile_of(game).puct_sizes else "guided"


def level_settings(game: object, level: int, engine: str, net: str | None = None) -> dict[str, Any]:
    """A low level has a small budget and blurred priors, so like a beginner it plays natural moves but
    misjudges which of them matters. It proves nothing, and so can overlook a threat.
    """
    ladder = profile_of(game).levels
    sims, blur = ladder[min(level, len(ladder)) - 1]
    solves = level >= min(SOLVING_FROM, len(ladder))
    weak = {} if solves else {"solver": False, "reuse": False, "resign": False}
    return {"sims": in_like_time(sims, engine, game, net), "blur": blur} | weak


def in_like_time(sims: int, engine: str, game: object, net: str | None) -> int:
    """The budget of an engine that takes about as long as this many simulations of `guided`."""
    cost = NETWORK_COST if engine == "puct" else 1
    if net and (foreign := foreign_kind(game, file := locate(net))):
        with contextlib.suppress(OSError):  # opening it will say what is wrong
            cost = max(cost, os.path.getsize(file) // foreign.bytes_per_simulation)
    return max(1, sims // cost)
