"""GTP's time system: a main time, then Canadian byo-yomi, in which each period covers some stones."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ....games import Game
from ...players.player import TimeLeft
from ...players.time_control import seconds_for_move
from . import syntax


class TimeSettings(NamedTuple):
    main: float = 0
    period: float = 0
    stones: int = 0
    japanese: bool = False  # each move has a period, and `time_left` counts the periods in place of stones

    @classmethod
    def from_kgs(cls, arguments: Sequence[str]) -> Self:
        match [word.lower() for word in arguments]:
            case ["none"]:
                return cls()
            case ["absolute", main]:
                return cls(syntax.real(main))
            case ["canadian", main, period, stones]:
                return cls(syntax.real(main), syntax.real(period), syntax.integer(stones))
            case ["byoyomi", main, period, periods]:
                overtime = syntax.real(period), 1, True
                return (
                    cls(syntax.real(main), *overtime) if syntax.integer(periods) else cls(syntax.real(main))
                )
        raise syntax.syntax_error()

    @property
    def has_byo_yomi(self) -> bool:
        return self.period > 0 and self.stones > 0

    @property
    def unlimited(self) -> bool:
        """As the specification writes that, or with no time at all, as some controllers do."""
        return self.stones == 0 if self.period else self.main == 0


class GtpClock:
    """One side's. We keep it ourselves, since a controller need not send `time_left`."""

    def __init__(self, settings: TimeSettings | None = None) -> None:
        self._limited = settings is not None and not settings.unlimited
        self._told = settings is not None
        self._settings = settings or TimeSettings()
        self._set(self._settings.main, 0)

    def correct(self, seconds: float, stones: int) -> None:
        """`stones` is 0 in the main time."""
        self._limited |= not self._told
        self._set(seconds, min(stones, 1) if self._settings.japanese else stones)

    def spend(self, seconds: float) -> None:
        """Account for one move."""
        left, settings = self._seconds - seconds, self._settings
        if self._stones == 0 and left < 0 and settings.has_byo_yomi:
            left, self._stones = settings.period + left, settings.stones
        if self._stones == 1:
            self._set(settings.period or self._seconds, settings.stones or 1)
        else:
            self._set(left, max(0, self._stones - 1))

    def time_left(self, game: Game) -> TimeLeft | None:
        if not self._limited:
            return None
        clocks, settings = [TimeLeft(self._seconds, moves=self._stones or None)], self._settings
        if self._stones == 0 and settings.has_byo_yomi:  # the main time may safely run out
            clocks.append(TimeLeft(settings.period, moves=settings.stones))
        return max(clocks, key=lambda clock: seconds_for_move(game, clock))

    def _set(self, seconds: float, stones: int) -> None:
        self._seconds, self._stones = max(0.0, seconds), stones
