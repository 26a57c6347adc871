"""The `mctsplay` command. It imports a subcommand's module only when that subcommand runs."""

import atexit
import gc
import importlib
import io
import sys
from typing import Any

import click

from .errors import explained
from .screen import screen_options

# Each command's name, with its module and its function there.
COMMANDS = {
    "go": "play:go",
    "othello": "play:othello",
    "gomoku": "play:gomoku",
    "tictactoe": "play:tictactoe",
    "watch": "play:watch",
    "resume": "play:resume",
    "replay": "replay:replay",
    "learn": "learn:learn",
    "analyze": "analyze:analyze",
    "review": "review:review",
    "show": "files:show",
    "convert": "files:convert",
    "match": "matches:match",
    "sweep": "matches:sweep",
    "gtp": "engines:gtp",
    "pbrain": "engines:pbrain",
    "train": "train:train",
    "bench": "bench:bench",
}
OTHER_NAMES = {"reversi": "othello", "analyse": "analyze"}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("-", "")  # as in Go and tic-tac-toe
        target = COMMANDS.get(OTHER_NAMES.get(name, name))
        if target is None:
            return None
        module, function = target.split(":")
        return getattr(importlib.import_module(f".{module}", __package__), function)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name from a record may not fit its encoding
            sys.stdout.reconfigure(errors="replace")
        # Collecting among Numba's many objects, as they load and at the exit, is a quarter of a short run.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
        with explained():
            return super().invoke(ctx)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: mctsplay go --size 9 --sims 5000",
)
@click.version_option(package_name="mctsplay", prog_name="mctsplay")
@screen_options
@click.pass_context
def main(context: click.Context, screen: dict[str, Any]) -> None:
    """Play Go, Othello, Gomoku or tic-tac-toe against Monte Carlo tree search, and watch it think.

    With no command, opens the start screen.
    """
    context.obj = screen  # they count before a command as well as after it
    if context.invoked_subcommand is None:
        from .play import start

        start()
