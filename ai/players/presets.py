"""From a spec, which holds only what was asked for, to every setting of the search."""

import os

from .. import guidance, networks
from ..mcts.settings import DEFAULT_SIMS, Settings
from .levels import level_settings
from .spec import DEFAULT_ENGINE, Spec


def settings_for(spec: Spec, game: object) -> Settings:
    level = level_settings(game, spec.options["level"]) if "level" in spec.options else {}
    if "time" in spec.options:
        level.pop("sims", None)
    engine = level.pop("engine", spec.name)
    engine = engine if spec.name == DEFAULT_ENGINE else spec.name  # `uct:level=10` stays the textbook
    options = {} if engine == "uct" else guidance.defaults(game)
    if engine == "puct":
        options |= networks.defaults(game)
    options |= level | spec.options
    options.pop("level", None)
    if "time" in options:
        options.setdefault("threads", available_cores())
    else:
        options.setdefault("sims", DEFAULT_SIMS)
    return Settings.of(engine, options)


def available_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux alone has it
    return len(allowed(0)) if allowed else os.cpu_count() or 1
