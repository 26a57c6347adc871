# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Hands kernels, methods and entry points to Numba."""

import inspect
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import config
from numba.core.errors import NumbaError

from . import intrinsics, lanes  # noqa: F401 - importing registers them
from .cache import folder_for
from .kernel import KERNELS
from .linking import OPTIONS, WholeProgram, make_callable
from .lowering import Reference
from .struct import DECLARED

_known: set[Any] = set()
_dispatchers: list[Any] = []  # they own the machine code


def build(function: Callable[..., Any], classes: tuple[type, ...]) -> Callable[..., Any]:
    """The compiled version of an entry point, for arguments of these classes."""
    _register_new_code()
    signature = tuple(Reference(cls) if cls in DECLARED else numba.typeof(cls()) for cls in classes)
    folder = folder_for(function, classes)
    try:
        return _dispatcher(function, folder).compile(signature)
    except NumbaError:
        raise
    except Exception:  # the cache is damaged or cannot be written, in any of the ways that a file can be
        shutil.rmtree(folder, ignore_errors=True)
        return _dispatcher(function, None).compile(signature)


def _dispatcher(function: Callable[..., Any], folder: Path | None) -> Any:
    dispatcher = numba.njit(nogil=True, pipeline_class=WholeProgram, **OPTIONS)(function)
    _dispatchers.append(dispatcher)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").touch()  # or Numba would cache beside the source, and never notice edits
        # Numba reads the setting once, here; its other users in this process keep theirs.
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            config.CACHE_DIR = usual
    return dispatcher


def _register_new_code() -> None:
    methods = (method for cls in DECLARED for method in vars(cls).values() if inspect.isfunction(method))
    for function in {*KERNELS, *methods} - _known:
        _known.add(function)
        make_callable(function)
