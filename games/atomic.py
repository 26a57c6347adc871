"""Writes that happen whole or not at all, for everything that is stored for users."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path


def write_atomic(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace or create a file, with text as UTF-8. On OSError the old file is untouched.

    A link is followed, permissions are kept, and a read-only file is refused. The folder must exist.
    """
    with _named(path):
        target = Path(os.path.realpath(path))
        mode = None
        if os.path.exists(path):
            mode = os.stat(path).st_mode
            if not stat.S_ISREG(mode):  # a pipe or a device must not be replaced by a file
                Path(path).write_bytes(_encoded(content))
                return
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with _draft(target, [_encoded(content)], mode) as draft:
            os.replace(draft, target)


def write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace whatever has this name, even a link. If `chunks` raises, nothing changes."""
    with _draft(path, chunks, None) as draft:
        os.replace(draft, path)


def create_new(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Create a file, or raise FileExistsError. Of two programs that try one name, only one succeeds."""
    with _named(path), _draft(Path(path), [_encoded(content)], None) as draft:
        try:
            os.link(draft, path)
        except OSError:  # the name is taken, and this says so again, or the file system has no links
            open(path, "xb").close()
            os.replace(draft, path)


def create_numbered(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Create `game.sgf`, or `game-2.sgf` if that is taken, and so on. Returns the path used."""
    first = candidate = Path(path)
    number = 1
    while True:
        with contextlib.suppress(FileExistsError):
            if not os.path.lexists(candidate):
                create_new(candidate, content)
                return candidate
        number += 1
        candidate = first.with_stem(f"{first.stem}-{number}")


def _encoded(content: str | bytes) -> bytes:
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


@contextlib.contextmanager
def _named(path: str | os.PathLike[str]) -> Iterator[None]:
    """Has errors name the user's file, not the draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextlib.contextmanager
def _draft(target: Path, chunks: Iterable[bytes], mode: int | None) -> Iterator[Path]:
    """The content, safely on the disk beside `target`."""
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
