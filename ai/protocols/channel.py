"""The lines between a controller and us. They are read ahead, so that one can end a search."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO

from ...games.text import printable

LONGEST_LINE = 2**16
UNREAD_LINES = 1000
TOO_LONG = "(a line too long to read)"  # no command of either protocol


class Channel:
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
