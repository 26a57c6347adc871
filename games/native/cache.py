"""Where compiled code is kept between runs."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from .struct import DECLARED


def cache_root() -> Path:
    return Path(os.environ.get("MCTSPLAY_CACHE") or platformdirs.user_cache_dir("mctsplay"))


def folder_for(function: Callable[..., Any], classes: Iterable[type]) -> Path:
    """The folder for what an entry point compiles to, given arguments of these classes.

    Numba notices neither an edit in another file nor a change of its bounds checks, so both go into
    the folder's name. Each combination of classes has a folder to itself, because two processes that add
    different versions to one of Numba's indexes at once can corrupt it.
    """
    file = Path(inspect.getfile(function))
    context = (os.environ.get("NUMBA_BOUNDSCHECK"), sys.version, sys.prefix, file, file.stat().st_mtime)
    digest = hashlib.sha256(repr(context).encode())
    for definition in (folder_for, function, *(part for cls in classes for part in _parts(cls))):
        digest.update(definition.__qualname__.encode())
        if definition.__module__ != "builtins":
            digest.update(_sources_around(Path(inspect.getfile(definition))))
    return cache_root() / digest.hexdigest()[:20]


def _parts(cls: type) -> Iterator[type]:
    """A class, and the structures inside it, whose methods may be compiled along with its own."""
    yield cls
    for base in cls.__mro__:
        for _, field in vars(base).get("_fields_", ()):
            if field in DECLARED:
                yield from _parts(field)


@cache
def _sources_around(file: Path) -> bytes:
    """A digest of a module and of the modules directly inside each package that encloses it."""
    digest = hashlib.sha256(file.read_bytes())
    for folder in file.parents:
        if not (folder / "__init__.py").exists():
            break
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.digest()
