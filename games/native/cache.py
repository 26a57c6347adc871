"""Where compiled code is kept between runs: a file for each program and processor.

Any process may write or remove any file at any time. The worst that follows is one more compile.
"""

import contextlib
import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from .fingerprint import Fingerprint

DAY = 24 * 3600
LONGEST_UNUSED = 30 * DAY
LARGEST = 2**28  # bytes, of all the files together
CHECKSUM = hashlib.sha256().digest_size

# MCTSPLAY_CACHE may name a folder that holds other things, so only these are ever removed.
OUR_FILE = re.compile(r"mctsplay-[0-9a-f]{20}-[0-9a-f]{20}\.nbc(\.[0-9a-f]{12})?")
EARLIER_FOLDER = re.compile(r"[0-9a-f]{20}")
EARLIER_CONTENT = re.compile(r"writable|[^/]*_[0-9a-f]{40}(/[^/]+\.nb[ic](\.tmp\.[0-9a-f]+)?)?")

# The compiler's own source decides what the code means. It is read now, before an upgrade can replace it.
COMPILER = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]


def cache_root() -> Path:
    return Path(os.environ.get("MCTSPLAY_CACHE") or platformdirs.user_cache_dir("mctsplay"))


class Stored:
    """The files of the program that has this fingerprint."""

    def __init__(self, fingerprint: Fingerprint) -> None:
        context = (os.environ.get("NUMBA_BOUNDSCHECK"), sys.version, sys.prefix)
        self._root = cache_root()
        self._prefix = f"mctsplay-{_name(*COMPILER, ascii((context, fingerprint)).encode())}-"

    def exists(self) -> bool:
        """For some processor: to know which this one is takes the compiler."""
        with contextlib.suppress(OSError):
            return any(map(_checked, self._root.glob(f"{self._prefix}*.nbc")))
        return False

    def read(self, machine: str) -> bytes | None:
        """None if it is missing or damaged. Damaged machine code would crash the process."""
        file = self._file(machine)
        content = _checked(file)
        with contextlib.suppress(OSError):
            if time.time() - file.stat().st_mtime > DAY:
                os.utime(file)  # its time is that of its last use, to the day
                _tidy(self._root)
        return content

    def write(self, machine: str, content: bytes) -> None:
        """A cache that cannot be written is done without."""
        file = self._file(machine)
        draft = file.with_name(f"{file.name}.{os.urandom(6).hex()}")
        with contextlib.suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
            _tidy(self._root)
            try:
                draft.write_bytes(hashlib.sha256(content).digest() + content)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)

    def _file(self, machine: str) -> Path:
        return self._root / f"{self._prefix}{_name(machine.encode())}.nbc"


def _name(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:20]


def _checked(file: Path) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    content = stored[CHECKSUM:]
    return content if hashlib.sha256(content).digest() == stored[:CHECKSUM] else None


def _tidy(root: Path) -> None:
    """Remove what has long gone unused, and then the least recently used of what does not fit."""
    total = 0
    for used, size, path in sorted(_entries(root), reverse=True):
        total += size
        if total > LARGEST or time.time() - used > LONGEST_UNUSED:
            with contextlib.suppress(OSError):
                (shutil.rmtree if path.is_dir() else os.unlink)(path)


def _entries(root: Path) -> Iterator[tuple[float, int, Path]]:
    """The last use and the size of each thing that is surely ours."""
    for path in root.iterdir():
        with contextlib.suppress(OSError):  # another process has just removed it
            if OUR_FILE.fullmatch(path.name) and path.is_file():
                yield path.stat().st_mtime, path.stat().st_size, path
            elif EARLIER_FOLDER.fullmatch(path.name):
                # Version 0.1.0 kept a folder for each program, and touched this file at each use.
                used, inside = (path / "writable").stat().st_mtime, list(path.rglob("*"))
                if all(EARLIER_CONTENT.fullmatch(each.relative_to(path).as_posix()) for each in inside):
                    yield used, sum(each.stat().st_size for each in inside), path
