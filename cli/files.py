"""`show` and `convert`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..games import BadOption, Game
from ..games.text import printable
from .options import json_option
from .records import FILE, Choice, file_options, force_option, warn, warn_of_guess

if TYPE_CHECKING:
    from ..sgf import Record

DETAILS = {"GN": "Name", "EV": "Event", "RO": "Round", "DT": "Date", "PC": "Place", "RU": "Rules"}


@click.command(epilog="Example: mctsplay show games.sgf --number 3")
@click.argument("file", type=FILE)
@file_options
@json_option
def show(file: Path, choice: Choice, as_json: bool) -> None:
    """Print a record's details and final position.

    FILE is SGF, or an Othello transcript or PGN.
    """
    from ..sgf import final_game, movelists

    collection = choice.collection(file)
    record = collection.record(choice.number or 1)
    game = final_game(record)
    summary = {
        "game": game.name,
        "games_in_file": len(collection),
        "size": [game.width, game.height],
        "moves": len(game.history),
        "black": record.black,
        "white": record.white,
        "komi": record.komi,
        "result": record.result if collection.is_sgf else movelists.result_tag(record.root),
        "outcome": game.outcome(),
        "board": game.board(),
    }
    if game.ends_with_count:
        summary |= _count(record, game)
    warn_of_guess(collection)
    if as_json:
        click.echo(json.dumps(summary))
        return
    place = f", game {choice.number or 1:,} of {len(collection):,}" if len(collection) > 1 else ""
    click.echo(f"{game.title} {game.width}x{game.height}{place}")
    for label, value in _details(record, game, summary).items():
        if value is not None:
            click.echo(f"{label:<11}{printable(value)}")
    click.echo(f"\n{game}")


def _count(record: "Record", game: Game) -> dict[str, Any]:
    from ..sgf.dialects import rules_named_by

    score = game.score() if game.is_over() else None
    doubt = score is not None and score.in_doubt
    return {
        "outcome": None if doubt else game.outcome(),
        "rules": game.rules,
        "rules_assumed": rules_named_by(record.root, game.name) is None,
        "open_points": sorted(score.gaps, key=game.encode) if score else [],
        "in_doubt": doubt,
    }


def _count_details(game: Game, summary: dict[str, Any]) -> dict[str, object]:
    rules = f"by {game.rule_title} rules"
    if summary["rules_assumed"]:
        rules += ", as the record names none that mctsplay knows"
        rules += "; no points for the handicap" if game.handicap else ""
    return {
        "Counted": rules,
        "Open at": " ".join(summary["open_points"]) or None,
        **({"Outcome": "none, as the winner depends on the open borders"} if summary["in_doubt"] else {}),
    }


def _details(record: "Record", game: Game, summary: dict[str, Any]) -> dict[str, object]:
    return {
        **{side: record.player(color) for color, side in enumerate(game.sides)},
        **{label: record.root.line_of_text(name) for name, label in DETAILS.items()},
        "Komi": None if record.komi is None else f"{record.komi:g}",
        "Handicap": game.handicap or None,
        "Moves": f"{summary['moves']:,}",
        "Variations": sum(len(node.children[1:]) for node in record.root.walk()) or None,
        "Result": record.result,
        "Outcome": summary["outcome"] and f"{summary['outcome']} by the rules",
        **(_count_details(game, summary) if game.ends_with_count and game.is_over() else {}),
    }


@click.command(epilog="Example: mctsplay convert games.pgn games.sgf")
@click.argument("source", metavar="IN", type=FILE)
@click.argument("target", metavar="OUT", type=FILE)
@file_options
@force_option
def convert(source: Path, target: Path, choice: Choice, force: bool) -> None:
    """Rewrite a record in the format that OUT's extension names.

    .sgf keeps everything. .txt is a list of the main line's moves, one game a line. Every game is
    written, unless --number picks one.
    """
    from ..sgf import movelists, write_new

    extension = target.suffix.lower()
    if extension not in (".sgf", ".txt"):
        raise BadOption(f"OUT must end in .sgf, or in .txt for a list of moves, not {target.name!r}")
    collection = choice.collection(source)
    texts: list[str] = []
    lost: set[str] = set()
    guesses: list[str] = []  # about the later games, as the first has had its note
    for record in [collection.record(choice.number)] if choice.number else collection:
        if record.guess and texts:
            guesses.append(record.guess)
        if extension == ".sgf":
            texts.append(record.text())
        else:
            line, left_out = movelists.transcribe(record)
            texts.append(line)
            lost |= left_out
    keeps_all = extension == ".sgf" and collection.is_sgf and len(texts) == len(collection)
    in_place = target.exists() and target.samefile(source) and not collection.guessed_encoding
    write_new(target, "".join(texts), replace=force or (keeps_all and in_place))
    warn_of_guess(collection)
    if guesses:
        warn(guesses[0] + (f" (and {len(guesses) - 1:,} more like it)" if len(guesses) > 1 else ""))
    if lost:
        warn(f"a list of moves leaves out {', '.join(sorted(lost))}; convert to .sgf to keep everything")
    click.echo(f"Wrote {len(texts):,} game{'s' * (len(texts) > 1)} to {printable(target)}", err=True)
