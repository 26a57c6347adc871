"""Makes sure that a screen saves and ends, whatever becomes of its terminal.

Textual hands its output to a thread, through a short queue. If that thread dies of an error, or waits for a
terminal that has stopped reading, the queue fills and the event loop waits for ever.
"""

import contextlib
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, TextIO

if sys.platform != "win32":
    import termios

HUNG_UP = 1  # SIGHUP, which Windows does not name
GLANCE = 0.1  # seconds between looks at the terminal
PATIENCE = 2.0  # seconds for it to take some output, once a signal has asked for the end


class Lifeline:
    """After a signal or the loss of the terminal, keeps calling `end` with an exit code, from a thread."""

    def __init__(self, end: Callable[[int], None]) -> None:
        self._end = end
        self._terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]
        self._signal = 0
        self._released = threading.Event()

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        # Left alone, these signals would skip every clean-up and leave the terminal unusable.
        numbers = () if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
        usual = {number: signal.signal(number, self._note) for number in numbers}
        threading.Thread(target=self._watch, name="lifeline", daemon=True).start()
        try:
            yield
        finally:
            self._released.set()
            for number, handler in usual.items():
                signal.signal(number, handler)

    def hang_up(self) -> None:
        """All later output goes nowhere, without an error. That includes Python's own flush at the exit."""
        self._note(HUNG_UP)
        with open(os.devnull, "wb") as nowhere:
            for descriptor in self._terminals:
                os.dup2(nowhere.fileno(), descriptor)

    def _note(self, number: int, _frame: Any = None) -> None:
        self._signal = self._signal or number

    def _watch(self) -> None:
        patience = PATIENCE
        while not self._released.wait(GLANCE):
            if not all(map(os.isatty, self._terminals)):  # no SIGHUP comes to a process in another session
                self.hang_up()
            if self._signal:
                self._end(128 + self._signal)
                for descriptor in self._terminals:
                    if _unblock(descriptor, patience):
                        patience = 0


class Outlet:
    """A terminal's stream, on which an error hangs up and is not raised."""

    def __init__(self, stream: TextIO, lifeline: Lifeline) -> None:
        self._stream, self._lifeline = stream, lifeline

    def write(self, text: str) -> None:
        self._attempt(self._stream.write, text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError:
            self._lifeline.hang_up()


def _unblock(terminal: int, patience: float) -> bool:
    """If it takes nothing for this long, drop what it has not read, and say so."""
    if sys.platform == "win32" or select.select([], [terminal], [], patience)[1]:
        return False
    with contextlib.suppress(termios.error):  # it may have gone since
        termios.tcflush(terminal, termios.TCOFLUSH)
        for action in (termios.TCOOFF, termios.TCOON):  # a restart wakes whoever is waiting to write
            termios.tcflow(terminal, action)
    return True
