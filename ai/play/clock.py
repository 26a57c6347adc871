"""Game clocks: a main time for each side, and an increment after each move."""

import math
import re
import time
from collections.abc import Callable
from typing import NamedTuple, Self

from ...games import BadOption
from ..players.player import TimeLeft

UNITS = {"h": 3600, "m": 60, "s": 1}
LONGEST = 100 * 3600
_AMOUNT = r"(\d+(?:\.\d+)?|\.\d+)\s*([hms]?)"


class TimeControl(NamedTuple):
    seconds: float
    increment: float = 0.0

    @classmethod
    def parse(cls, text: str) -> Self:
        """`10` is ten minutes, and `10+5` adds five seconds a move. Either may carry h, m or s."""
        if match := re.fullmatch(rf"{_AMOUNT}(?:\s*\+\s*{_AMOUNT})?", text.strip().lower()):
            seconds = float(match[1]) * UNITS[match[2] or "m"]
            increment = float(match[3] or 0) * UNITS[match[4] or "s"]
            if 1 <= seconds <= LONGEST and increment <= LONGEST:
                return cls(seconds, increment)
        raise BadOption(
            f"clock must be MINUTES or MINUTES+SECONDS, such as 10, 5+3 or 90s, from 1s to 100h, not {text!r}"
        )

    def __str__(self) -> str:
        main = f"{self.seconds:g}s" if self.seconds % 60 else f"{self.seconds / 60:g}"
        return main + (f"+{self.increment:g}" if self.increment else "")


class Clock:
    """At most one side's time runs."""

    def __init__(self, control: TimeControl, now: Callable[[], float] = time.monotonic) -> None:
        self.control = control
        self.banked = [control.seconds, control.seconds]  # as of the last stop
        self.running: int | None = None
        self._now, self._since = now, 0.0

    def left(self, color: int) -> float:
        used = self._now() - self._since if color == self.running else 0.0
        return max(0.0, self.banked[color] - used)

    def time_left(self, color: int) -> TimeLeft:
        return TimeLeft(self.left(color), self.control.increment)

    def run(self, color: int | None) -> None:
        """Run this side's time, or with None stop both."""
        if self.running is not None:
            self.banked[self.running] = self.left(self.running)
        self.running, self._since = color, self._now()

    def moved(self, color: int) -> None:
        """Stop both, and give the mover the increment."""
        self.run(None)
        self.banked[color] += self.control.increment

    def text(self, color: int) -> str:
        minutes, seconds = divmod(math.ceil(self.left(color)), 60)
        return (
            f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
        )
