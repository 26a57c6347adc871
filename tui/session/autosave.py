"""Keeps one game's file up to date, and never writes over anything that it did not write or read."""

import contextlib
import datetime
import errno
import hashlib
import os
from pathlib import Path

from ...games.folders import data_folder
from ...sgf import create_numbered, write_atomic
from .preferences import games_folder

POINTER = ".path"  # a file in the games folder that holds the path of a game saved elsewhere
LOCK, LOCK_SECONDS = "saving.lock", 2.0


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
        """Whether the file still held what we knew. The lock keeps other copies of the program out."""
        from filelock import FileLock, Timeout  # slow to import

        with contextlib.ExitStack() as held:
            try:
                held.enter_context(FileLock(data_folder() / LOCK, timeout=LOCK_SECONDS))
            except Timeout:
                return False
            except OSError:  # a game that is saved elsewhere needs no data folder
                pass
            with contextlib.suppress(FileNotFoundError):
                if path.read_bytes() == self._known:
                    write_atomic(path, content)
                    return True
        return False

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
