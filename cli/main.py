"""The `mctsplay` command. It imports a subcommand's module only when that subcommand runs."""

import atexit
import gc
import io
import pkgutil
import sys
from typing import Any

import click

from ..games import DEFAULT_GAME, GAMES
from .errors import explained
from .screen import screen_options

# Each command's name, with its module and its function there.
COMMANDS = {
    **dict.fromkeys(GAMES, "play:play_command"),  # which makes the game's own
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
    "networks": "networks:networks",
    "train": "train:train",
    "bench": "bench:bench",
}
OTHER_NAMES = {"analyse": "analyze"} | {other: name for name in GAMES for other in GAMES[name].other_names}
*TITLES, LAST_TITLE = (kind.title for kind in GAMES.values())


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("-", "")  # as a game's title may be written
        name = OTHER_NAMES.get(name, name)
        if name not in COMMANDS:
            return None
        command = pkgutil.resolve_name(f"{__package__}.{COMMANDS[name]}")
        return command(GAMES[name]) if name in GAMES else command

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
    help=f"Play {', '.join(TITLES)} or {LAST_TITLE} against Monte Carlo tree search, and watch it think."
    "\n\nWith no command, opens the start screen.",
    epilog=f"Example: mctsplay {DEFAULT_GAME} {GAMES[DEFAULT_GAME].example}",
)
@click.version_option(package_name="mctsplay", prog_name="mctsplay")
@screen_options
@click.pass_context
def main(context: click.Context, screen: dict[str, Any]) -> None:
    context.obj = screen  # they count before a command as well as after it
    if context.invoked_subcommand is None:
        from .play import start

        start()
