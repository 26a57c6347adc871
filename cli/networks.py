"""`networks`: listing, adding and choosing them."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..ai.games import foreign_kind, profile_named
from ..ai.networks import library
from ..ai.networks.file import checksum, file_of, game_of, open_session
from ..ai.networks.library import SHIPPED
from ..games import GAMES, BadOption, Game, UserError
from ..games.text import printable
from ..tui.session.preferences import choose_networks, chosen_networks
from .options import GAME, convert_network, json_option, share_bar


@click.group(invoke_without_command=True, epilog="Example: mctsplay networks add b10c128")
@json_option
@click.pass_context
def networks(context: click.Context, as_json: bool) -> None:
    """List, add and choose networks.

    The one chosen for a game gives its hints and reviews, and plays its levels 9 and 10.
    """
    if context.invoked_subcommand:
        return
    rows = list(_rows())
    if as_json:
        click.echo(json.dumps({"networks": rows}, indent=2))
        return
    width = max(len(kind.title) for kind in GAMES.values())
    click.echo(f"  {'Game':{width}}  {'Size':>8}  {'State':9}  Name")
    for row in rows:
        mark, title = "*" if row["chosen"] else " ", GAMES[row["game"]].title
        size = f"{row['bytes'] / 1e6:.1f} MB" if row["bytes"] else ""
        click.echo(f"{mark} {title:{width}}  {size:>8}  {row['state']:9}  {printable(row['name'])}")
    click.echo("\n* is chosen. `mctsplay networks add NAME` downloads one, and `use NAME` chooses it.")


@networks.command(epilog="Example: mctsplay networks add train-go --as mine")
@click.argument("source", metavar="NAME|FILE")
@click.option("--as", "name", metavar="NAME", help="The name for a FILE. Default: the file's own.")
def add(source: str, name: str | None) -> None:
    """Download a known network, or copy in a file.

    FILE may also be the folder of a training run. Afterwards the name works as puct:net=NAME.
    """
    if source not in library.published():
        name = _copy(source, name)
    elif name:
        raise BadOption(f"--as is for a FILE; {source} keeps its name")
    else:
        _download(name := source)
    _checked(name)
    click.echo(f"Added {name}. Choose it with `mctsplay networks use {name}`, or play puct:net={name}.")


@networks.command(epilog="Example: mctsplay networks use b10c128")
@click.argument("net", metavar=f"NAME|FILE|{SHIPPED}")
@click.option("--game", type=GAME, help=f"With {SHIPPED}, the one game that goes back. Default: all.")
def use(net: str, game: str | None) -> None:
    """Choose the network for hints, reviews and top levels.

    A FILE is used where it lies. `use shipped` goes back to how mctsplay came.
    """
    if net == SHIPPED:
        choose_networks(dict.fromkeys([game] if game else GAMES))
        click.echo(f"{GAMES[game].title if game else 'Every game'} is back to its shipped network.")
        return
    if net in library.published() and net not in library.added():
        raise UserError(f"{net} has not been added; download it with `mctsplay networks add {net}`")
    found, net = _checked(net), library.from_anywhere(net)
    if game and game != found.name:
        raise BadOption(f"{net} is a network for {found.title}, not for {GAMES[game].title}")
    choose_networks({found.name: net})
    click.echo(f"Hints, reviews and levels 9 and 10 in {found.title} now use {printable(net)}.")


def _rows() -> Iterator[dict[str, Any]]:
    added, published, choices = library.added(), library.published(), chosen_networks()
    for game in GAMES:
        chosen, shipped = choices.get(game, SHIPPED), profile_named(game).network_file
        files = {SHIPPED: shipped} if shipped else {}
        files |= {name: file for name, file in added.items() if file.parent.name == game}
        known = {name: each for name, (owner, each) in published.items() if owner == game}
        if chosen != SHIPPED:
            files.setdefault(chosen, file_of(chosen))
        for name in files | known:
            file, network = files.get(name), known.get(name)
            if file and file.is_file():
                state, size = "ready", file.stat().st_size
            else:
                state, size, file = "missing" if file else "not added", network and network.size, None
            yield {
                "game": game,
                "name": name,
                "state": state,
                "chosen": name == chosen,
                "bytes": size,
                "file": file and str(file),
                "address": network and network.address,
            }


def _checked(net: str) -> Game:
    """Open it, so that a fault shows now and not in a game. Returns the game that it plays."""
    if not (file := file_of(net)).exists():
        raise UserError(f"{net!r} is neither a network's file nor a name that `mctsplay networks` lists")
    game = game_of(file)
    convert_network(net)
    open_session(game, file)
    return game


def _download(name: str) -> None:
    from ..ai.networks.download import download

    (game, network), kept = library.published()[name], library.added().get(name)
    if not (kept and checksum(kept) in network.checksums):
        with share_bar(f"Downloading {name} ({network.size / 1e6:.0f} MB)") as report:
            suffix = network.address.rpartition("/")[2].partition(".")[2]
            library.keep(game, kept.name if kept else f"{name}.{suffix}", download(network, report))


def _copy(source: str, name: str | None) -> str:
    """Returns the name that it gets."""
    if name is not None and not library.NAME.fullmatch(name):
        raise BadOption(f"--as takes up to 80 small letters, digits, - and _, not {name!r}")
    if os.path.exists(source):
        source = os.path.abspath(source)  # so that it is not taken for an added name
    game, file, published = _checked(source), file_of(source), library.published()
    digest = checksum(file)
    known = next((each for each, (_, network) in published.items() if digest in network.checksums), None)
    own = re.sub(r"[^a-z0-9_-]+", "-", Path(source).name.partition(".")[0].lower()).strip("-_")[:80]
    name = name or known or own or game.name
    kept = library.added().get(name)
    if name == SHIPPED or (name != known and (name in published or (kept and checksum(kept) != digest))):
        raise UserError(f"the name {name} belongs to another network; give this one its own with --as NAME")
    suffix = ".".join(file.name.split(".")[1:][-2:]) if foreign_kind(game, file.name) else "onnx"
    library.keep(game.name, kept.name if kept else f"{name}.{suffix}", [file.read_bytes()])
    return name
