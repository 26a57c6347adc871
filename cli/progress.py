"""What is shown while a match or a sweep is played."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from ..ai.matches.standings import Standings

REDRAW_SECONDS, LOG_SECONDS = 0.25, 10.0  # on a terminal, and into a file


@contextlib.contextmanager
def progress(
    standings: Standings, draw: Callable[[Standings], RenderableType]
) -> Iterator[Callable[[], None]]:
    """Gives a function to call often, which keeps a live table on standard error, or logs to it."""
    console, meter = Console(stderr=True, highlight=False), _Meter(standings)
    shown = 0.0 if console.is_terminal else time.monotonic()

    def update() -> None:
        nonlocal shown
        meter.note()
        if time.monotonic() - shown < (REDRAW_SECONDS if console.is_terminal else LOG_SECONDS):
            return
        shown = time.monotonic()
        if console.is_terminal:
            line = Table.grid(padding=(0, 2))
            line.add_row(ProgressBar(standings.match.total, standings.games, width=20), meter.text())
            live.update(Group(draw(standings), line), refresh=True)
        else:
            console.print(meter.text())

    live = Live(console=console, auto_refresh=False, transient=True)
    with live if console.is_terminal else contextlib.nullcontext():
        yield update


class _Meter:
    """Estimates the time left from the games since the first, which had the start-up to wait for."""

    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self._resumed: int | None = None
        self._first: tuple[float, int] | None = None

    def note(self) -> None:
        games = len(self._standings.results)
        if self._resumed is None:
            self._resumed = games
        elif games > self._resumed and not self._first:
            self._first = (time.monotonic(), games)

    def text(self) -> str:
        games, match = len(self._standings.results), self._standings.match
        count = f"{games:,} of {'at most ' if match.sprt else ''}{match.total:,} games"
        if not self._first:
            return f"{count}, waiting for the first (a first run also compiles)"
        since, before = self._first
        if match.sprt or games == before:
            return count
        minutes, seconds = divmod(
            round((time.monotonic() - since) / (games - before) * (match.total - games)), 60
        )
        return f"{count}, about {minutes}:{seconds:02} left"
