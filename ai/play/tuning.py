"""Changing an engine's settings by steps, for keys and menus."""

from collections.abc import Sequence
from typing import Any

from ...games import BadOption, Game
from ..players.presets import settings_for
from ..players.spec import ENGINES, Spec

STEPS: dict[str, Sequence[float]] = {
    "sims": [factor * 10**power for power in range(1, 8) for factor in (1, 2, 5)],
    "time": (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 30, 60, 120, 300),
    "c": (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.414, 2, 3, 5, 10),
}
# What a person has said about the machine and the wait holds for any engine. The rest is an engine's own.
CARRIED = ("sims", "time", "threads", "memory", "seed", "ponder")


def levels() -> list[str]:
    """The levels that there are."""
    names = [f"level:{level}" for level in range(1, 11)]
    try:
        return [str(Spec.parse(name)) for name in names]
    except BadOption:
        return []


def setting_of(spec: Spec, game: Game, name: str) -> Any:
    """The value in force, whether it was given or is a default."""
    return getattr(settings_for(spec, game), name) if spec.searches else spec.options.get(name)


def budget_of(spec: Spec, game: Game) -> str:
    """The setting that limits the search."""
    return "time" if setting_of(spec, game, "time") and not setting_of(spec, game, "sims") else "sims"


def stepped(spec: Spec, game: Game, name: str, direction: int) -> Spec:
    """With the next higher or lower value of a setting in STEPS, if there is one."""
    now = setting_of(spec, game, name) or 0
    beyond = [value for value in STEPS[name] if (value - now) * direction > 0.001 * now]
    return spec.with_options(**{name: beyond[0 if direction > 0 else -1]}) if beyond else spec


def switched(spec: Spec, text: str) -> Spec:
    """The player that `text` names. From one engine to another, the budget stays."""
    new = Spec.parse(text)
    if spec.name in ENGINES and new.name in ENGINES and not new.options:
        return new.with_options(**{name: spec.options.get(name) for name in CARRIED})
    return new
