"""From a spec, which holds only what was asked for, to every setting of the search."""

import os

from .. import guidance
from ..mcts.settings import DEFAULT_SIMS, Settings
from .levels import level_settings
from .spec import Spec


def settings_for(spec: Spec, game: object) -> Settings:
    options = {} if spec.name == "uct" else guidance.defaults(game)
    if "level" in spec.options:
        options |= level_settings(game, spec.options["level"])
        if "time" in spec.options:
            del options["sims"]
    options |= spec.options
    options.pop("level", None)
    if "time" in options:
        options.setdefault("threads", available_cores())
    else:
        options.setdefault("sims", DEFAULT_SIMS)
    return Settings(spec.name, **options)


def available_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux alone has it
    return len(allowed(0)) if allowed else os.cpu_count() or 1
