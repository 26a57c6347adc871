"""The groups of options that several commands share. Each hands its command one ready argument."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from inspect import signature
from typing import TYPE_CHECKING, Any

import click

from ..games import GAMES, Game, create
from ..games.text import printable

if TYPE_CHECKING:
    from ..ai.players.spec import Spec

Command = Callable[..., Any]
GAME = click.Choice(list(GAMES), case_sensitive=False)


def complete_spec(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    """For the shell. It parts words at a colon, so only a player's name is completed."""
    from ..ai.players.spec import SETTINGS

    return [name for name in (*SETTINGS, "level") if name.startswith(begun)]


def complete_rules(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    names = (context.params.get("game"), context.command.name, *context.args)
    kinds = [GAMES[name] for name in names if name in GAMES] or GAMES.values()
    return [rules for kind in kinds for rules in kind.rule_sets if rules.startswith(begun)]


def group(
    argument: str, options: dict[str, Any], build: Callable[..., Any] = dict
) -> Callable[[Command], Command]:
    """A decorator that adds `options` and passes `build(**those given)` as `argument`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(*positional: Any, **named: Any) -> Any:
            given = {name: value for name in options if (value := named.pop(name)) is not None}
            return command(*positional, **named, **{argument: build(**given)})

        for option in reversed(options.values()):
            option(gathered)
        return gathered

    return decorate


def _by_game(option: str) -> str:
    """What each game that has the option says of it."""

    def about(kind: type[Game]) -> str:
        if option == "size":
            return f"{kind.sizes[0]}-{kind.sizes[-1]}, default {signature(kind).parameters['size'].default}"
        if option == "rules":
            return ", ".join((f"{kind.rule_sets[0]} (default)", *kind.rule_sets[1:]))
        return kind.option_help[option]

    return " ".join(f"{kind.title}: {about(kind)}." for kind in GAMES.values() if option in kind.option_names)


class _Exploration(click.Option):
    """Its help gives each engine's defaults, which are looked up only when the help is shown."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from ..ai.players.presets import settings_for

        def defaults(engine: str) -> str:
            spec = engine_spec(engine)
            return ", ".join(f"{game.title} {settings_for(spec, game).c:.4g}" for game in map(create, GAMES))

        self.help = f"Exploration constant. Default for guided: {defaults('guided')}."
        self.help += f" For puct: {defaults('puct')}. For uct: 1.414."
        return super().get_help_record(ctx)


GAME_OPTIONS = {
    "size": click.option("--size", type=int, help=f"Board size. {_by_game('size')}"),
    "komi": click.option("--komi", type=float, help=_by_game("komi")),
    "handicap": click.option("--handicap", type=int, help=_by_game("handicap")),
    "rules": click.option(
        "--rules", type=str.lower, metavar="NAME", shell_complete=complete_rules, help=_by_game("rules")
    ),
}

ENGINE_OPTIONS = {
    "sims": click.option("--sims", metavar="N", help="Simulations a move. 5,000 if no budget is given."),
    "time": click.option(
        "--time", metavar="SECONDS", help="Seconds a move. With --sims, the first reached ends it."
    ),
    "c": click.option("-c", "--c", "c", metavar="NUMBER", cls=_Exploration, help="Exploration constant."),
    "threads": click.option(
        "--threads", metavar="N", help="Threads on one tree. Default 1, or all cores with --time."
    ),
    "seed": click.option(
        "--seed", metavar="N", help="Repeats a game under a simulation budget on one thread."
    ),
    "memory": click.option("--memory", metavar="SIZE", help="Limit for the tree, such as 512M. Default 1G."),
    "engine": click.option(
        "--engine",
        metavar="SPEC",
        shell_complete=complete_spec,
        help="The player, such as guided (default), uct, puct or gtp:COMMAND.",
    ),
    "level": click.option("--level", metavar="1-10", help="A strength, from a beginner's to the strongest."),
    "ponder": click.option("--ponder", is_flag=True, default=None, help="Think on the opponent's time."),
}

WORKERS_OPTIONS = {
    "jobs": click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Games at a time. Default: one for each core.",
    ),
    "scheduler": click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster."),
}


def engine_spec(engine: str | None = None, **settings: Any) -> "Spec":
    """The player that the engine options describe. The other options override those in `--engine`."""
    from ..ai.players.spec import Spec

    spec = Spec.parse(engine) if engine else Spec()
    if not spec.takes("seed"):  # the game still has a use for it
        settings.pop("seed", None)
    if net := spec.options.get("net"):
        convert_network(net)
    return spec.with_options(**settings)


def convert_network(net: str) -> None:
    """Another program's network takes some seconds on its first use, so do that now, where it can be seen."""
    from ..ai.networks.file import convert, is_converted, path_of

    for game in map(create, GAMES):
        if (path := path_of(game, net)).is_file() and not is_converted(game, path):
            with share_bar(f"Converting {printable(path.name)} (first use only)") as report:
                convert(game, path, report)


@contextlib.contextmanager
def share_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A progress bar, and the function to tell what share of the work is done."""
    with click.progressbar(length=100, label=label, file=sys.stderr) as bar:
        yield lambda share: bar.update(round(100 * share) - bar.pos)


# `game_options` is for `games.create(name, **game_options)`; `engine` is a Spec.
game_options = group("game_options", GAME_OPTIONS)
engine_options = group("engine", ENGINE_OPTIONS, engine_spec)
# `engine_settings` is the same options as given, for `engine_spec` or to lay over another spec.
engine_settings = group("engine_settings", ENGINE_OPTIONS)
workers_options = group("workers", WORKERS_OPTIONS)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead.")
