"""Game records: the move tree, and reading and writing files.

Saving a game in progress:

    record = Record.from_game(game, black="You", white="uct")
    path = create_numbered(folder / "go.sgf", record.text())
    record.follow(game)  # after each move or undo; the old line stays as a variation
    record.result = game.outcome()
    write_atomic(path, record.text())

Opening one:

    collection = read(path)  # collection.text() is every game, with the changes made to its records
    record = collection.record(1)
    game = final_game(record)  # or Cursor(record), to step through it
"""

from ..games.atomic import create_new, create_numbered, write_atomic
from .browser import Browser
from .collection import Collection, load, read
from .cursor import Cursor, final_game
from .document import Document, Taken, write_new
from .errors import BadRecord
from .node import Node
from .record import Record

__all__ = [
    "BadRecord", "Browser", "Collection", "Cursor", "Document", "Node", "Record", "Taken",
    "create_new", "create_numbered", "final_game", "load", "read", "write_atomic", "write_new",
]  # fmt: skip
