"""`review`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..games import BadOption, Game, UserError
from ..games.text import printable
from .options import engine_settings, engine_spec, json_option
from .records import FILE, Choice, file_options, force_option, warn_of_guess

if TYPE_CHECKING:
    from ..ai.review import Review, Reviewer
    from ..sgf import Collection, Record


@click.command(epilog="Example: mctsplay review game.sgf --sims 20000 --out reviewed.sgf")
@click.argument("file", type=FILE)
@click.option("--out", type=FILE, metavar="FILE.sgf", help="Write the record with the review in it.")
@click.option(
    "--min-loss",
    type=click.IntRange(1, 100),
    default=10,
    metavar="PERCENT",
    help="The least fall in a player's chances that counts as a mistake. Where the engine gives a lead,"
    " each point lost counts as 5 too. Default 10.",
)
@force_option
@file_options
@engine_settings
@json_option
def review(
    file: Path,
    out: Path | None,
    min_loss: int,
    force: bool,
    choice: Choice,
    engine_settings: dict[str, Any],
    as_json: bool,
) -> None:
    """Analyse every move of a game, and list the mistakes.

    It uses the strongest engine for the game, and the budget is for each position.
    FILE changes only if --out names it.
    """
    from ..ai.review import Reviewer, store
    from ..sgf import final_game, write_atomic
    from ..tui.session.specs import judge_for, with_chosen

    engine = engine_spec(**engine_settings)
    collection = choice.collection(file)
    record = collection.record(choice.number or 1)
    game = final_game(record)
    chosen = engine_settings.keys() & {"engine", "level"}
    engine = with_chosen(engine, game.name) if chosen else judge_for(game, **engine.options)
    reviewer = Reviewer(engine, min_loss / 100)
    if out:
        _check_output(out, collection, force)
    found = _with_progress(reviewer, game)
    click.echo(
        json.dumps({"game": game.name, **found.as_json()}) if as_json else _report(found, record, game)
    )
    if out:
        store(record, found)
        write_atomic(out, collection.text())
        warn_of_guess(collection)
        click.echo(f"Wrote the review to {printable(out)}", err=True)
    elif not as_json:
        click.echo("\nAdd --out FILE.sgf to keep this review, and open that with mctsplay replay.", err=True)


def _check_output(out: Path, collection: "Collection", force: bool) -> None:
    """Refuse now, and not after minutes of searching."""
    from ..ai.review import holds_same_games

    if out.suffix.lower() != ".sgf":
        raise BadOption(f"--out must end in .sgf, not {out.name!r}")
    if not out.parent.is_dir() or out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise UserError(f"{out} cannot be written: it is read-only, or its folder is missing")
    if not force and out.is_file() and out.stat().st_size and not holds_same_games(out, collection):
        raise UserError(f"{out} holds something else; choose another name, or add --force to replace it")


def _with_progress(reviewer: "Reviewer", game: Game) -> "Review":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from ..games.text import COMPILING

    console, total, found = Console(stderr=True), len(game.history) + 1, None
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=total)
        for found in reviewer.review(game, lambda: progress.update(task, description=COMPILING)):
            done = len(found.chances)
            progress.update(task, completed=done, description="Reviewing")
            if not console.is_terminal and 10 * done // total > 10 * (done - 1) // total:
                click.echo(f"Reviewed {done} of {total} positions", err=True)
    assert found
    return found


def _report(found: "Review", record: "Record", game: Game) -> str:
    names = [printable(record.player(color) or side) for color, side in enumerate(game.sides)]
    lines = [
        f"{game.title}: {names[0]} against {names[1]}, {found.moves} moves, reviewed with {found.engine}",
        "",
    ]
    if not found.mistakes:
        return "\n".join([*lines, "No mistake was found."])
    heading = "Points  " * bool(found.leads)
    lines.append(f"{'Move':>4}  {'Player':<7}{'Played':<8}{heading}{'Chances':<12}{'Loss':>4}  {'':<9}Better")
    for each in found.worst_first():
        chances = f"{each.better_chances:.0%} > {each.played_chances:.0%}"
        points = ("" if each.points is None else f"{each.points:6.1f}").ljust(len(heading))
        lines.append(
            f"{each.number:>4}  {game.sides[each.color]:<7}{each.played:<8}{points}{chances:<12}"
            f"{max(0, each.loss):>4.0%}  {each.kind:<9}{' '.join(each.line)}"
        )
    return "\n".join([*lines, "", found.tally(game.sides)])
