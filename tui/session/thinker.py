"""Runs slow calls off the screen's thread, and brings their reports and results back to it."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.player import Control
from ...games import UserError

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
