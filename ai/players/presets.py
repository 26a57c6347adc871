"""From a spec, which holds only what was asked for, to every setting of the search."""

import os
from typing import Any

from ..games import profile_of
from ..mcts.settings import DEFAULT_SIMS, Settings
from .levels import STRONGEST_FROM, in_like_time, level_settings, strongest_engine
from .spec import DEFAULT_ENGINE, Spec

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


def available_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux alone has it
    return len(allowed(0)) if allowed else os.cpu_count() or 1
