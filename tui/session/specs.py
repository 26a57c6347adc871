"""The players that a person's choices lead to: by steps, for keys and menus, and by the chosen network.

The chosen network is written into a spec before play, so records name it and the AI reads no setting.
"""

from collections.abc import Sequence
from typing import Any

from ...ai.games import foreign_kind
from ...ai.players.presets import settings_for, strongest, with_network
from ...ai.players.spec import ENGINES, Spec
from ...games import Game
from .preferences import chosen_networks

CHOICES = (*ENGINES, *(f"level:{level}" for level in range(1, 11)))
STEPS: dict[str, Sequence[float]] = {
    "sims": [factor * 10**power for power in range(1, 8) for factor in (1, 2, 5)],
    "time": (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 30, 60, 120, 300),
    "c": (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.414, 2, 3, 5, 10),
}
BUDGETS = ("sims", "time")
# What a person has said about the machine and the wait holds for any engine. The rest is an engine's own.
MACHINE = ("threads", "memory")
CARRIED = (*BUDGETS, *MACHINE, "seed", "ponder")
HINT_SECONDS = 1


def choice_of(spec: Spec) -> str:
    """The one of CHOICES that this is, or else the whole spec."""
    if "level" in spec.options:
        return f"level:{spec.options['level']}"
    return spec.name if spec.name in ENGINES else str(spec)


def adviser_for(game: Game, seats: Sequence[Spec | None]) -> Spec:
    """For hints. It keeps to what has been said about the machine, whatever the opponent's strength."""
    given = {name: value for spec in seats if spec for name, value in spec.options.items() if name in MACHINE}
    return judge_for(game, seats, time=HINT_SECONDS, **given)


def judge_for(game: Game, seats: Sequence[Spec | None] = (), **options: Any) -> Spec:
    """For hints and reviews: the chosen network, or a player's that gives a lead, or the strongest engine."""
    seated = (spec.options["net"] for spec in seats if spec and foreign_kind(game, spec.options.get("net")))
    net = chosen_networks().get(game.name) or next(seated, None)
    return strongest(game, net=net, **options) if net else strongest(game, **options)


def with_chosen(spec: Spec, game_name: str) -> Spec:
    """A top level becomes the network that is chosen for this game, if one is."""
    return with_network(spec, chosen_networks().get(game_name))


def is_same_player(one: Spec, other: Spec, game: Game) -> bool:
    """Whether one can become the other by a change of settings. A level may bring another engine."""
    same = (one.name, one.command) == (other.name, other.command)
    return same and setting_of(one, game, "engine") == setting_of(other, game, "engine")


def setting_of(spec: Spec, game: Game, name: str) -> Any:
    """The value in force, whether it was given or is a default."""
    return getattr(settings_for(spec, game), name) if spec.searches else spec.options.get(name)


def budget_of(spec: Spec, game: Game) -> str:
    """The setting that limits the search."""
    return "time" if setting_of(spec, game, "time") and not setting_of(spec, game, "sims") else "sims"


def stepped(spec: Spec, game: Game, name: str, direction: int) -> Spec:
    """With the next higher or lower value of a setting in STEPS, if there is one."""
    now = setting_of(spec, game, name) or 0
    value = next_step(STEPS[name], now, direction)
    return spec if value == now else spec.with_options(**{name: value})


def next_step(steps: Sequence[float], now: float, direction: int) -> float:
    """The nearest of the rising `steps` above `now`, or below it; `now` itself if there is none."""
    return next((value for value in steps[::direction] if (value - now) * direction > 0.001 * now), now)


def switched(spec: Spec, text: str) -> Spec:
    """The player that `text` names. From one engine to another, the budget stays, unless a level sets it."""
    new = Spec.parse(text)
    if not (spec.searches and new.searches):
        return new
    return with_defaults(
        new, {name: spec.options[name] for name in CARRIED if name in spec.options}, "level" in new.options
    )


def with_defaults(spec: Spec, defaults: dict[str, Any], has_budget: bool = False) -> Spec:
    """Fill in the settings that a spec takes and does not give. A budget of its own stands alone."""
    has_budget = has_budget or any(name in spec.options for name in BUDGETS)
    taken = {
        name: value
        for name, value in defaults.items()
        if spec.takes(name) and not (has_budget and name in BUDGETS)
    }
    return spec.with_options(**taken | spec.options)
