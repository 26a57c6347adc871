"""`mctsplay bench`: simulations a second."""

import json
from typing import Any

import click

from ..games import GAMES, BadOption, create
from .options import GAME, engine_settings, engine_spec, game_options, json_option


@click.command(epilog="Example: mctsplay bench go --size 19 --time 3")
@click.argument("game", type=GAME, required=False, metavar="[GAME]")
@json_option
@game_options
@engine_settings
def bench(
    game: str | None, as_json: bool, game_options: dict[str, Any], engine_settings: dict[str, Any]
) -> None:
    """Measure simulations a second from the empty board.

    Unless told otherwise, it runs the textbook uct for a second on one thread, in every game.
    """
    from ..ai.players.engine import measure
    from ..tui.session.specs import with_chosen

    usual: dict[str, Any] = {} if "level" in engine_settings else {"engine": "uct"}
    spec = engine_spec(**usual | engine_settings)
    if not spec.searches:
        raise BadOption(f"bench needs a tree search, such as uct or guided, not {spec.name}")
    if game_options and not game:
        raise BadOption(f"--{next(iter(game_options))} needs a GAME")
    if not spec.options.keys() & {"sims", "time", "level"}:
        spec = spec.with_options(time=1)
    spec = spec.with_options(**{"threads": 1} | spec.options)
    full_sized = (create(name, size=kind.dialect.size) for name, kind in GAMES.items() if kind.dialect.size)
    games = [create(game, **game_options)] if game else [*full_sized, *map(create, GAMES)]

    results = []
    for each in games:
        player = with_chosen(spec, each.name)
        results.append(result := measure(each, player))
        if not as_json:
            name = f"{each.title} {each.width}x{each.height}"
            rate = f"{result.sims_per_second:>12,.0f} simulations/s"
            click.echo(f"{name:16}{rate}  ({result.sims:,} in {result.seconds:.2f} s, {player})")
    if as_json:
        click.echo(json.dumps({"results": [result._asdict() for result in results]}))
