"""Keeps one game's file up to date, and never writes over anything that it did not write or read."""

import contextlib
import datetime
import errno
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ...sgf import create_numbered, write_atomic
from .preferences import games_folder

POINTER = ".path"  # a file in the games folder that holds the path of a game saved elsewhere


class SaveFile:
    def __init__(self, wanted: Path, known: bytes | None = None) -> None:
        """`known` is what the file at `wanted` holds, if it is ours to replace."""
        self.wanted = wanted.absolute()
        self.path = None if known is None else self.wanted  # where the game is, once it is anywhere
        self._known = known
        self._listed: Path | None = None

    @classmethod
    def in_games_folder(cls, game_name: str) -> "SaveFile":
        return cls(games_folder() / f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{game_name}.sgf")

    @classmethod
    def chosen(cls, path: Path, replace: bool = False) -> "SaveFile":
        """A file that the user named. Raises FileExistsError if something would be lost, unless `replace`."""
        if not path.exists():
            return cls(path)
        if not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file", str(path))
        if path.stat().st_size and not replace:
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        return cls(path, path.read_bytes())

    @property
    def is_chosen(self) -> bool:
        return self.wanted.parent != games_folder().absolute()

    def write(self, text: str) -> str | None:
        """Raises OSError. Returns a notice, when there is something that the user should know."""
        content, before = text.encode("utf-8", "replace"), self.path
        if content == self._known:
            return None
        if not (self.path and self._replace(self.path, content)):
            if not self.is_chosen:
                self.wanted.parent.mkdir(parents=True, exist_ok=True)
            self.path = create_numbered(self.wanted, content)
        self._known = content
        if before and self.path != before:
            return self._list() or f"Something else changed the file, so this game goes on in {self.path}"
        return self._list()

    def _replace(self, path: Path, content: bytes) -> bool:
        try:
            with _locked(path):
                if path.read_bytes() != self._known:
                    return False
                write_atomic(path, content)
        except (BlockingIOError, FileNotFoundError):
            return False
        return True

    def _list(self) -> str | None:
        """Let `resume` and the list of saved games find a file outside the games folder."""
        path, folder = self.path, games_folder().absolute()
        if path is None or path == self._listed or (path.parent, path.suffix) == (folder, ".sgf"):
            return None
        self._listed, name = path, os.fsencode(path)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_atomic(folder / (hashlib.sha256(name).hexdigest()[:16] + POINTER), name)
        except OSError as error:
            return f"Saved, but resume will need the file's name ({folder}: {error.strerror})"
        return None


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Raises BlockingIOError while another copy of the program is between its check and its write."""
    if sys.platform == "win32":  # which cannot replace a file that is held open
        yield
        return
    import fcntl

    with open(path, "rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # some network file systems have no locks
            pass
        yield
