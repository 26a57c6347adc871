"""The options of every command that reads a record."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..games import BadOption, Game
from ..games.text import printable
from .options import GAME, group

if TYPE_CHECKING:
    from ..sgf import Collection, Record

FILE = click.Path(path_type=Path, readable=False)  # a file that cannot be read exits with 1, not 2


@dataclass(frozen=True)
class Choice:
    """What `--game`, `--number` and `--encoding` ask for. Each is None when not given."""

    game: str | None = None
    number: int | None = None
    encoding: str | None = None

    def collection(self, path: Path | str) -> "Collection":
        """Says so if it had to guess which game the chosen record is of."""
        from ..sgf import BadRecord, read

        collection = read(path, self.game, self.encoding)
        with contextlib.suppress(BadRecord):  # which is for whoever needs that record to report
            if guess := collection.record(self.number or 1, partial=True).guess:
                warn(guess)
        return collection

    def record(self, path: Path | str) -> "Record":
        return self.collection(path).record(self.number or 1)

    def position(self, path: Path | str, at: int | None = None) -> Game:
        """The game after `at` moves of the main line, or at its end."""
        from ..sgf import Cursor

        record = self.record(path)
        moves = sum(node.is_move for node in record.main_line())
        if at is not None and not 0 <= at <= moves:
            raise BadOption(f"--at must be 0 to {moves} for {record.source}, not {at}")
        return Cursor(record).to_move_number(moves if at is None else at)


# Passes `choice`, a Choice.
file_options = group(
    "choice",
    {
        "game": click.option("--game", type=GAME, help="The game that FILE holds, whatever it says."),
        "number": click.option(
            "--number", type=click.IntRange(min=1), metavar="N", help="Which game of a collection, from 1."
        ),
        "encoding": click.option(
            "--encoding", metavar="NAME", help="FILE's encoding, such as gbk, if names come out garbled."
        ),
    },
    Choice,
)
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")


def warn(message: str) -> None:
    click.echo(f"Note: {printable(message)}", err=True)


def warn_of_guess(collection: "Collection") -> None:
    if collection.guessed_encoding:
        warn(
            f"{collection.source} was read as {collection.guessed_encoding}, which may not be exact;"
            " if names or comments come out garbled, give --encoding"
        )
