"""Our player at a controller's board: what both protocols need beyond `Player`."""

import secrets
import threading
from collections.abc import Callable
from typing import Any

from ...games import Game
from ..players.factory import create_player
from ..players.player import Control, Decision, TimeLeft
from ..players.spec import Spec

NO_LIMIT_OF_OUR_OWN = 86_400  # seconds


class HostedPlayer:
    def __init__(self, spec: Spec, on_compile: Callable[[], None] | None = None) -> None:
        self.spec, self.player = spec, create_player(spec)
        self._on_compile, self._prepared = on_compile, False
        self._ponder_on: Game | None = None

    def prepare(self, game: Game) -> None:
        """Call this during set-up commands, so that start-up is never on the clock."""
        if not self._prepared:
            self.player.prepare(game, self._on_compile)
            self._prepared = True

    def new_game(self, game: Game) -> None:
        self.prepare(game)
        self.player.new_game(secrets.randbits(32))
        self._ponder_on = None

    def choose(self, game: Game, clock: TimeLeft | None, control: Control, **defaults: Any) -> Decision:
        """With no budget of its own, the player uses the clock. `defaults` are settings that it may lack."""
        self.prepare(game)
        spec = self.spec
        has_budget = spec.options.keys() & {"sims", "time", "level"}
        if clock and spec.takes("sims") and not has_budget:
            defaults["time"] = NO_LIMIT_OF_OUR_OWN
        missing = {name: value for name, value in defaults.items() if spec.takes(name)} | spec.options
        self.player.retune(spec.with_options(**missing))
        return self.player.choose(game, control, clock)

    def await_reply(self, game: Game) -> None:
        """We have moved, to this position."""
        self._ponder_on = game.copy()

    def ponder(self, until: threading.Event) -> None:
        """If we have just moved and the player ponders, think until the event is set."""
        game, self._ponder_on = self._ponder_on, None
        if game and not until.is_set():
            self.player.ponder(game, Control(stopped=until))
