"""Saving an opened file, without harm to what is on the disk."""

import os
from pathlib import Path

from ..games import UserError
from ..games.atomic import create_new, create_numbered, write_atomic
from .collection import Collection


class Taken(UserError):
    """The name belongs to another file."""


def write_new(path: Path, text: str, replace: bool = False) -> None:
    """Write a file that the user named, but over different content only with `replace`."""
    if not os.path.lexists(path):
        create_new(path, text)
    elif replace or not path.is_file() or not path.stat().st_size or _holds(path, text):
        write_atomic(path, text)
    else:
        raise Taken(f"{path} already exists; choose another name, or add --force to replace it")


def _holds(path: Path, text: str) -> bool:
    data = text.encode("utf-8", "replace")
    return path.stat().st_size == len(data) and path.read_bytes() == data


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


class Document:
    """A collection, and the file that its changes are saved to."""

    def __init__(self, collection: Collection, path: Path, read_from_it: bool = True) -> None:
        self.collection, self.path = collection, path
        self.changed = False  # for whoever edits a record to set
        self._stamp = _stamp(path)
        # A transcript cannot hold variations, and a guessed encoding may be wrong, so those files stay.
        self._replaceable = collection.is_sgf and not collection.guessed_encoding
        self._replaceable &= read_from_it and self._stamp is not None

    def save(self) -> Path:
        """Write every game back, or to a new file beside the old if that would lose anything in it.

        That is also so if another program has changed it. Returns the path, which later saves use.
        """
        text = self.collection.text()
        if self._replaceable and _stamp(self.path) in (self._stamp, None):
            write_atomic(self.path, text)
            return self._saved_to(self.path)
        return self._saved_to(create_numbered(self.path.with_suffix(".sgf"), text))

    def save_as(self, path: Path, replace: bool = False) -> Path:
        if self._replaceable and path.exists() and self.path.exists() and path.samefile(self.path):
            return self.save()
        write_new(path, self.collection.text(), replace)
        return self._saved_to(path)

    def _saved_to(self, path: Path) -> Path:
        self.path, self._stamp, self._replaceable = path, _stamp(path), True
        self.changed = False
        return path
