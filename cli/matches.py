"""`match` and `sweep`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..games import BadOption
from .options import (
    GAME,
    WORKERS_OPTIONS,
    complete_spec,
    engine_settings,
    engine_spec,
    game_options,
    group,
    json_option,
)

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..ai.matches.rating import Sprt
    from ..ai.matches.standings import Standings
    from ..ai.players.spec import Spec

DEFAULT_GAMES, DEFAULT_SPRT_GAMES, MAX_GAMES = 100, 20_000, 1_000_000
MAX_PLAYERS = 100

run_options = group(
    "run",
    WORKERS_OPTIONS
    | {
        "out": click.option(
            "--out",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="DIR",
            help="Save each game there as SGF. The same command goes on after an interruption.",
        ),
    },
)


def games_option(help_: str) -> Callable[..., Any]:
    return click.option("--games", type=click.IntRange(1, MAX_GAMES), metavar="N", help=help_)


@click.command(epilog="Example: mctsplay match go uct:sims=1000,c=0.5 uct:sims=1000 --games 200")
@click.argument("game", type=GAME, metavar="GAME")
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...", shell_complete=complete_spec)
@games_option(
    f"Games between each two players. Default {DEFAULT_GAMES}, or up to {DEFAULT_SPRT_GAMES:,} with --sprt."
)
@click.option(
    "--sprt", metavar="ELO0,ELO1", help="Stop once it is clear which of these leads the first player has."
)
@click.option("--seed", metavar="N", help="Repeats the match, between our players at simulation budgets.")
@run_options
@game_options
@json_option
def match(
    game: str,
    specs: tuple[str, ...],
    games: int | None,
    sprt: str | None,
    seed: str | None,
    run: dict[str, Any],
    game_options: dict[str, Any],
    as_json: bool,
) -> None:
    """Play a match or a round robin, and rate the players.

    \b
    A SPEC is a name with optional settings:
      uct:sims=5000,c=1.4   puct:net=FILE   level:3   random   policy
      flat:sims=1000   alphabeta:depth=4
      "gtp:gnugo --mode gtp"   "pbrain:./pbrain-rapfi"
    Another program's limits go before the colon: time (seconds a move), timeout
    (seconds of silence that forfeit a game, default 60), and nodes for pbrain:
      "gtp,time=2,timeout=10:pachi"   "pbrain,nodes=1000:./pbrain-rapfi"
    """
    from ..ai.players.spec import Spec
    from .standings import match_table

    games = games or (DEFAULT_SPRT_GAMES if sprt else DEFAULT_GAMES)
    players = [Spec.parse(spec) for spec in specs]
    standings = _schedule(
        game, game_options, players, games, seed, run, sprt=None if sprt is None else _sprt(sprt)
    )
    _play(standings, match_table, as_json, **run)


@click.command(epilog="Example: mctsplay sweep go --vary c=0.2,0.5,1,1.4,2 --against uct:sims=1000")
@click.argument("game", type=GAME, metavar="GAME")
@click.option("--vary", required=True, metavar="NAME=A,B,...", help="The setting, and the values to try.")
@click.option(
    "--against",
    metavar="SPEC",
    shell_complete=complete_spec,
    help="The opponent. Default: the player with the setting left alone.",
)
@games_option(f"Games for each value. Default {DEFAULT_GAMES}.")
@click.option(
    "--csv", type=click.Path(dir_okay=False, writable=True, path_type=Path), help="Write the curve there."
)
@run_options
@engine_settings
@game_options
@json_option
def sweep(
    game: str,
    vary: str,
    against: str | None,
    games: int | None,
    csv: Path | None,
    run: dict[str, Any],
    engine_settings: dict[str, Any],
    game_options: dict[str, Any],
    as_json: bool,
) -> None:
    """Draw strength against the value of one setting.

    The player that varies is the opponent itself, if that is one of our tree searches, or else the default
    engine. --engine names another, and the other engine options change it.
    """
    from ..ai.players.spec import Spec
    from ..sgf import write_atomic
    from .standings import sweep_chart

    seed = engine_settings.pop("seed", None)
    setting, _, listed = (part.strip() for part in vary.partition("="))
    setting, values = setting.lower(), [value.strip() for value in listed.split(",") if value.strip()]
    if not values:
        raise BadOption(f"--vary takes a setting and its values, such as c=0.2,0.7,1.4, not {vary!r}")
    if csv and not csv.parent.is_dir() and csv.parent != run.get("out"):
        raise BadOption(f"--csv: there is no folder {csv.parent}")
    opponent = Spec.parse(against) if against else engine_spec(**engine_settings)
    players = _variants(setting, values, opponent, engine_settings)
    standings = _schedule(
        game, game_options, [*players, opponent], games or DEFAULT_GAMES, seed, run, gauntlet=True
    )
    _play(standings, lambda standings: sweep_chart(setting, values, standings), as_json, **run)
    if csv:
        write_atomic(csv, standings.as_csv(setting, values))


def _variants(setting: str, values: list[str], opponent: "Spec", given: dict[str, Any]) -> "list[Spec]":
    """A sweep's player at each value. `given` holds the engine options."""
    named = {setting, *given}
    if opponent.searches and not named & {"engine", "level"}:
        base = opponent.with_options(sims=None, time=None) if named & {"sims", "time"} else opponent
        given = given | {"engine": str(base)}
    if setting in ("engine", "level"):  # these choose the player
        return [engine_spec(**given | {setting: value}) for value in values]
    return [engine_spec(**given).with_options(**{setting: value}) for value in values]


def _sprt(text: str) -> "Sprt":
    from ..ai.matches.rating import Sprt
    from ..ai.mcts.settings import number

    try:
        low, high = map(number(-1000, 1000), text.split(","))
    except ValueError:
        low = high = 0
    if low >= high:
        raise BadOption(
            f"--sprt takes two Elo leads from -1000 to 1000, the lower first, such as 0,20, not {text!r}"
        )
    return Sprt(low, high)


def _schedule(
    game: str,
    options: dict[str, Any],
    players: "list[Spec]",
    games: int,
    seed: str | None,
    run: dict[str, Any],
    **kind: Any,
) -> "Standings":
    import secrets

    from ..ai.matches.folder import Folder
    from ..ai.matches.match import Match
    from ..ai.matches.standings import Standings
    from ..ai.mcts.settings import READERS, read_options
    from ..tui.session.specs import with_chosen

    if len(players) > MAX_PLAYERS:
        raise BadOption(f"a match takes up to {MAX_PLAYERS} players, not {len(players)}")
    given = read_options({"seed": seed}, READERS, "match").get("seed")
    folder = Folder(run["out"]) if "out" in run else None
    if not folder or folder.players() != list(map(str, players)):  # else it began with no network chosen
        players = [with_chosen(spec, game) for spec in players]
    if folder:
        given, options = folder.seed() if given is None else given, folder.options(game, options)
    return Standings(
        Match(game, options, tuple(players), games, secrets.randbits(32) if given is None else given, **kind)
    )


def _play(
    standings: "Standings",
    draw: "Callable[[Standings], RenderableType]",
    as_json: bool,
    jobs: int | None = None,
    out: Path | None = None,
    scheduler: str | None = None,
) -> None:
    import json

    from ..ai.matches.folder import Folder
    from ..ai.matches.runner import run_match
    from ..ai.matches.workers import open_workers
    from ..games.text import printable
    from .progress import progress
    from .records import warn
    from .standings import show

    workers = open_workers(jobs or _usual_jobs(standings), scheduler)
    try:
        with workers as (executor, _, ahead), progress(standings, draw) as on_progress:
            run_match(standings, executor, ahead, out and Folder(out), on_progress, warn)
    except KeyboardInterrupt:
        advice = (
            f"The same command goes on from {printable(out)}."
            if out
            else "With --out, a match can be resumed."
        )
        click.echo(f"Interrupted after {standings.games:,} games. {advice}", err=True)
        raise click.exceptions.Exit(130) from None
    finally:
        if standings.games and as_json:
            click.echo(json.dumps(standings.as_json(), indent=2))
        elif standings.games:
            show(draw(standings))


def _usual_jobs(standings: "Standings") -> int:
    from ..ai.players.presets import available_cores

    return max(
        1, available_cores() // max(spec.options.get("threads", 1) for spec in standings.match.players)
    )
