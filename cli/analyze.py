"""`mctsplay analyze`: one search, printed."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from ..games import GAMES, BadOption, Game, IllegalMove, UserError, create
from .options import GAME, engine_options, game_options, json_option
from .records import Choice, file_options

if TYPE_CHECKING:
    from ..ai.players.spec import Spec


def _complete_subject(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    return GAME.shell_complete(context, parameter, begun) or [CompletionItem(begun, type="file")]


@click.command(epilog='Example: mctsplay analyze go --moves "E5 C4" --sims 20000')
@click.argument("subject", metavar="GAME|FILE", shell_complete=_complete_subject)
@click.option("--moves", default="", metavar="MOVES", help='Play these first, such as "D4 E5 pass".')
@click.option("--at", type=int, metavar="N", help="The position after N moves of FILE. Default: its last.")
@click.option("--top", type=click.IntRange(min=0), default=10, metavar="N", help="Rows to print; 0 for all.")
@json_option
@game_options
@file_options
@engine_options
def analyze(
    subject: str,
    moves: str,
    at: int | None,
    top: int,
    as_json: bool,
    game_options: dict[str, Any],
    choice: Choice,
    engine: "Spec",
) -> None:
    """Search one position and print the panel."""
    from ..ai.players.factory import create_analyst
    from ..tui.session.specs import with_chosen

    game = _position(subject, at, game_options, choice)
    _play(game, moves)
    if game.is_over():
        hint = "; choose an earlier position with --at" if subject.lower() not in GAMES else ""
        raise UserError(f"the game is over ({game.outcome()}), so there is nothing to search{hint}")
    with create_analyst(with_chosen(engine, game.name)) as analyst:
        snapshot = analyst.analyze(game)
    if as_json:
        click.echo(json.dumps(snapshot.as_json()))
    else:
        from .panel import print_panel

        print_panel(game, snapshot, top)


def _position(subject: str, at: int | None, game_options: dict[str, Any], choice: Choice) -> Game:
    if subject.lower() in GAMES:
        if at is not None or choice != Choice():
            raise BadOption("--at, --game, --number and --encoding are for a FILE; use --moves with a game")
        return create(subject.lower(), **game_options)
    if subject.isalpha() and not Path(subject).exists():
        raise BadOption(f"{subject!r} is neither a file nor a game ({', '.join(GAMES)})")
    if game_options:
        raise BadOption(f"--{next(iter(game_options))} is for a new game; a FILE has its own")
    return choice.position(subject, at)


def _play(game: Game, moves: str) -> None:
    # Spaces and commas part moves, and a transcript such as f5d6c3 needs neither.
    for number, move in enumerate(re.findall(r"[A-Za-z]\d+|[^\s,;]+", moves), 1):
        try:
            game.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"move {number} of --moves: {error}") from None
