"""What the start screen sets up, and remembers for next time."""

import contextlib
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from ...ai.mcts.settings import Reader, number, read_options
from ...ai.players.spec import Spec
from ...ai.players.time_control import TimeControl
from ...games import DEFAULT_GAME, BadOption, Game, UserError, create
from .preferences import Preferences
from .session import Session, fresh_seed, seats_for

COLOR_CHOICES = ("black", "white", "random", "both", "neither")
# Each game checks its own range.
READERS: dict[str, Reader] = {
    "size": number(0, 1000, whole=True),
    "komi": number(-1000, 1000),
    "handicap": number(0, 1000, whole=True),
    "rules": str,
}


@dataclass(frozen=True)
class Plan:
    name: str = DEFAULT_GAME
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # those chosen, for each game
    color: str = "black"
    engine: str = ""  # a spec; empty for the default
    clock: str = ""

    @classmethod
    def remembered(cls, preferences: Preferences) -> Self:
        stored = preferences.get("new_game", {})
        with contextlib.suppress(UserError, TypeError, AttributeError):  # edited by hand, and wrongly
            return cls().changed(**{name: stored[name] for name in asdict(cls()) if name in stored})
        return cls()

    def remember(self, preferences: Preferences) -> None:
        preferences.set("new_game", asdict(self))

    @property
    def spec(self) -> Spec:
        return Spec.parse(self.engine) if self.engine else Spec()

    def new_game(self) -> Game:
        return create(self.name, **self.options.get(self.name, {}))

    def session(self) -> Session:
        if self.color not in COLOR_CHOICES:
            raise BadOption(f"the colour must be one of {', '.join(COLOR_CHOICES)}")
        seed, control = fresh_seed(), TimeControl.parse(self.clock) if self.clock else None
        return Session.new(self.new_game(), seats_for(self.color, self.spec, seed), seed, control)

    def changed(self, **changes: Any) -> Self:
        """Raises BadOption if no game could start that way."""
        plan = replace(self, **changes)
        plan.session()
        return plan

    def with_option(self, name: str, text: str) -> Self:
        options = self.options.get(self.name, {}) | read_options({name: text}, READERS, self.name)
        create(self.name, **options)
        return replace(self, options=self.options | {self.name: options})

    def allows(self, name: str, text: str) -> bool:
        try:
            self.with_option(name, text)
        except BadOption:
            return False
        return True
