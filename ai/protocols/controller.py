"""What both protocols need: the lines between a controller and us, and our player at its board."""

import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO, Any

from ...games import Game
from ...games.text import printable
from ..players.factory import create_player
from ..players.player import Control, Decision, TimeLeft
from ..players.spec import Spec

LONGEST_LINE = 2**16
UNREAD_LINES = 1000
TOO_LONG = "(a line too long to read)"  # no command of either protocol
NO_LIMIT_OF_OUR_OWN = 86_400  # seconds


class Channel:
    """Lines are read ahead, so that one can end a search."""

    def __init__(self, incoming: IO[str], outgoing: IO[str]) -> None:
        self._outgoing = outgoing
        self._lines: deque[str | None] = deque()  # None is the end, and stays
        self._changed = threading.Condition()
        self._watch: tuple[threading.Event, Callable[[str | None], bool]] = (threading.Event(), bool)
        threading.Thread(target=self._read, args=(incoming,), daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        return iter(self._take, None)

    def send(self, text: str) -> None:
        """A line, or several."""
        self._outgoing.write(printable(text) + "\n")
        self._outgoing.flush()

    def any_input(self) -> threading.Event:
        """An event that is set when there is a line to read, or the input has ended."""
        event = self.future_input(lambda line: True)
        if self._lines:
            event.set()
        return event

    def future_input(self, matters: Callable[[str | None], bool]) -> threading.Event:
        """An event that is set when such a line arrives from now on. Only the latest event is served."""
        with self._changed:
            self._watch = (threading.Event(), matters)
        return self._watch[0]

    def _take(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._lines)
            self._changed.notify_all()
            return None if self._lines[0] is None else self._lines.popleft()

    def _read(self, incoming: IO[str]) -> None:
        try:
            while line := incoming.readline(LONGEST_LINE):
                too_long = False
                while len(line) == LONGEST_LINE and not line.endswith("\n"):
                    line, too_long = incoming.readline(LONGEST_LINE), True
                self._deliver(TOO_LONG if too_long else printable(line).strip())
        finally:
            self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._lines) < UNREAD_LINES)
            self._lines.append(line)
            self._changed.notify_all()
            event, matters = self._watch
            if matters(line):
                event.set()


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
