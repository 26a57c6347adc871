"""What every command that opens a screen shares: its options, the terminal check, and the exit."""

import math
import sys
from collections.abc import Callable
from typing import Any

import click

from .options import group


class Seconds(click.FloatRange):
    name = "number of seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):  # which no range refuses
            self.fail(f"{value!r} is not a number of seconds.", param, ctx)
        return seconds


SCREEN_OPTIONS = {
    "ascii": click.option("--ascii", is_flag=True, default=None, help="Draw with ASCII characters only."),
    "no_panel": click.option(
        "--no-panel", is_flag=True, default=None, help="Start with the search panel hidden."
    ),
    "pace": click.option(
        "--pace",
        type=Seconds(0, 60),
        metavar="SECONDS",
        help="Show a quick search over this long. Default 1; 0 is its real speed.",
    ),
}

# Hands the command `screen`, for `run_screen`.
screen_options = group("screen", SCREEN_OPTIONS)


def require_terminal(instead: str) -> None:
    """`instead` is a command that does a like job without one, such as `mctsplay show FILE`."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise click.ClickException(f"this command needs a terminal; `{instead}` needs none")


def run_screen(first: Callable[[], Any], screen: dict[str, Any]) -> None:
    """Show the Textual screen that `first` makes, and then exit."""
    from ..tui.app import MctsplayApp

    app = MctsplayApp(first, **(click.get_current_context().obj or {}) | screen)
    sys.exit(app.run_to_exit())
