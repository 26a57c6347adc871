"""Game clocks: a main time for each side, an increment after each move, and how a player shares them out."""

import math
import re
import time
from collections.abc import Callable
from typing import NamedTuple, Self

from ...games import BadOption, Game
from .player import TimeLeft

UNITS = {"h": 3600, "m": 60, "s": 1}
LONGEST = 100 * 3600
_AMOUNT = r"(\d+(?:\.\d+)?|\.\d+)\s*([hms]?)"
MOST_OF_CLOCK = 0.3
LAG = 0.03  # seconds kept back on every move, for the protocol and the bookkeeping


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


def seconds_for_move(game: Game, clock: TimeLeft) -> float:
    empty = sum(row.count(".") for row in game.board())
    expected = max(6, min(empty / 2.5, 20 + empty / 5))  # moves of ours still to come
    # The last move of a period may use it all, as the clock is then refilled.
    most = 0.85 if clock.moves == 1 else MOST_OF_CLOCK
    share = clock.seconds / (clock.moves or expected) + 0.8 * clock.increment
    return max(0.001, min(share, most * clock.seconds) - LAG)
