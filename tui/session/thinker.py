"""Runs slow calls off the screen's thread, and brings their reports and results back to it."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.factory import create_player
from ...ai.players.player import Control, Player
from ...ai.players.spec import Spec
from ...games import Game, UserError

Result = TypeVar("Result")


class Loop(Protocol):
    """The event loop that results come back to. A screen is one."""

    def call_later(self, callback: Callable[[], Any], /) -> object:
        """Any thread may call this."""


class Thinker:
    """One job at a time, as a Player requires: keep one for each player, and `cancel` it on unmount.

    Every callback runs on the screen's thread, and none runs once its job is cancelled or replaced.
    The threads are daemons, so quitting never waits for a search or a compile.
    """

    def __init__(self, loop: Loop) -> None:
        self.control: Control | None = None  # of the job under way
        self._loop = loop
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self.control is not None

    def start(
        self,
        work: Callable[[Control], Result],
        done: Callable[[Result], object] | None = None,
        *,
        report: Callable[[Snapshot], object] | None = None,
        failed: Callable[[UserError], object] | None = None,
        pace: float = 0.0,
    ) -> Control:
        """Cancel the job under way, and call `work` once that has returned."""
        self.cancel()
        control = self.control = Control(pace=pace)
        before = self._thread
        unseen: list[Snapshot] = []

        def show_newest() -> None:
            if unseen and report:
                newest = unseen[-1]
                unseen.clear()
                report(newest)

        def post(snapshot: Snapshot) -> None:
            unseen.append(snapshot)  # a screen that falls behind skips to the newest
            self.tell(control, show_newest)

        def finish(callback: Callable[[Any], object] | None, value: Any) -> None:
            self.control = None
            if callback:
                callback(value)

        def run() -> None:
            if before:
                before.join()
            try:
                if self.control is control:
                    self.tell(control, finish, done, work(control))
            except Exception as error:
                handler = failed if failed and isinstance(error, UserError) else _raise
                self.tell(control, finish, handler, error)

        control.report = post if report else None
        self._thread = threading.Thread(target=run, name="thinker", daemon=True)
        self._thread.start()
        return control

    def tell(self, control: Control, callback: Callable[..., object], *arguments: Any) -> None:
        """From a job's thread, call this on the screen's thread, unless the job is cancelled by then."""

        def deliver() -> None:
            if self.control is control:
                callback(*arguments)

        if self.control is control:
            self._loop.call_later(deliver)

    def set_paused(self, paused: bool) -> None:
        if self.control:
            self.control.paused = paused

    def hurry(self) -> None:
        """Have the job finish now, with what it has."""
        if self.control:
            self.control.paused = False
            self.control.stop()

    def cancel(self) -> None:
        self.hurry()
        self.control = None


def _raise(error: Exception) -> None:
    raise error


class PlayerThread:
    """A player with a Thinker of its own. It is made ready, and told of a new game, before it is asked."""

    def __init__(self, loop: Loop, spec: Spec, seed: int) -> None:
        self.player = create_player(spec)
        self.thinker = Thinker(loop)
        self.ready = self.compiling = False
        self.seed: int | None = seed  # of a new game that the player has yet to hear of
        self._changed: Callable[[], None] = lambda: None

    def prepare(self, game: Game, changed: Callable[[], None], failed: Callable[[UserError], None]) -> None:
        """The last `changed` given is called when a compile begins, and when the player is ready."""
        self._changed = changed
        if self.ready or self.thinker.busy:
            return
        game = game.copy()

        def note(ready: bool) -> None:
            self.ready, self.compiling = ready, not ready
            self._changed()

        def work(control: Control) -> bool:
            self.briefed().prepare(game, lambda: self.thinker.tell(control, note, False))
            return True

        self.thinker.start(work, note, failed=failed)

    def briefed(self) -> Player:
        """The player, for a job on the thinker's thread."""
        seed, self.seed = self.seed, None
        if seed is not None:
            self.player.new_game(seed)
        return self.player

    def ponder(self, game: Game, control: Control) -> None:
        self.briefed().ponder(game, control)

    def interrupt(self) -> None:
        """Drop a search, but let a start-up finish."""
        if self.ready:
            self.thinker.cancel()

    def close(self) -> None:
        self.thinker.start(lambda _: self.player.close())
