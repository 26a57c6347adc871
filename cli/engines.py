"""`gtp` and `pbrain`: being an engine on standard input and output."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ..ai.players.external.pbrain import RULE_CODES
from ..games import DEFAULT_GAME, create
from .errors import explained
from .options import GAME, engine_settings, engine_spec, game_options

if TYPE_CHECKING:
    from ..ai.protocols.controller import Channel, HostedPlayer


@click.command(epilog="Example: mctsplay gtp go --time 2")
@click.argument("game", type=GAME, default=DEFAULT_GAME, metavar="[GAME]")
@game_options
@engine_settings
def gtp(game: str, game_options: dict[str, Any], engine_settings: dict[str, Any]) -> None:
    """Be a GTP engine, for Sabaki, Lizzie, GoGui or a match.

    GAME is go unless another is named. With no --sims or --time, it uses the controller's clock if there
    is one.
    """
    from ..ai.protocols.gtp.server import GtpServer

    start = create(game, **game_options)
    with _connected(engine_settings, game) as (hosted, channel):
        GtpServer(start, hosted, channel, rules_given=bool(game_options.get("rules"))).serve()


@click.command(
    epilog="Example: mctsplay pbrain --rules renju", context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--rules",
    type=click.Choice(list(RULE_CODES), case_sensitive=False),
    default="freestyle",
    help="Until the manager says otherwise. Default freestyle.",
)
@engine_settings
def pbrain(rules: str, engine_settings: dict[str, Any]) -> None:
    """Be a Gomocup engine, for Piskvork or another manager.

    With no --sims or --time, it uses the time that the manager allows. Also installed as pbrain-mctsplay.
    """
    from ..ai.protocols.pbrain import GAME_NAME, PbrainServer

    with explained(), _connected(engine_settings, GAME_NAME) as (hosted, channel):
        PbrainServer(rules, hosted, channel).serve()


@contextlib.contextmanager
def _connected(settings: dict[str, Any], game: str) -> "Iterator[tuple[HostedPlayer, Channel]]":
    from ..ai.protocols.controller import Channel, HostedPlayer
    from ..games.text import COMPILING
    from ..tui.session.specs import with_chosen

    hosted = HostedPlayer(with_chosen(engine_spec(**settings), game), lambda: click.echo(COMPILING, err=True))
    # A thread blocked in sys.stdin itself would abort the interpreter when it exits.
    incoming = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    with (
        open(sys.stdout.fileno(), "w", encoding="utf-8", newline="\n", closefd=False) as outgoing,
        hosted.player,
    ):
        yield hosted, Channel(incoming, outgoing)
