# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Hands kernels, methods and entry points to Numba."""

import contextlib
import functools
import inspect
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import overload

from . import intrinsics  # noqa: F401 - importing registers them
from .cache import folder_for
from .kernel import KERNELS
from .lowering import Reference
from .struct import DECLARED

# No reference counting and no test for division by zero: both would dominate the inner loops.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
_known: set[Any] = set()
_dispatchers: list[Any] = []  # they own the machine code


def build(function: Callable[..., Any], classes: tuple[type, ...]) -> Callable[..., Any]:
    """The compiled version of an entry point, for arguments of these classes."""
    _register_new_code()
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    folder = folder_for([function, *(cls for cls in classes if cls in DECLARED)])
    # Numba reads its cache setting once, here; other users of Numba in this process keep theirs.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    with contextlib.suppress(OSError):  # with nowhere to write, each run compiles afresh
        folder.mkdir(parents=True, exist_ok=True)
        dispatcher.enable_caching()
    numba.config.CACHE_DIR = usual
    _dispatchers.append(dispatcher)
    return dispatcher.compile(
        tuple(Reference(cls) if cls in DECLARED else numba.typeof(cls()) for cls in classes)
    )


def _register_new_code() -> None:
    methods = (method for cls in DECLARED for method in vars(cls).values() if inspect.isfunction(method))
    for function in {*KERNELS, *methods} - _known:
        _known.add(function)
        overload(function, strict=False, jit_options=OPTIONS)(_implemented_by(function))


def _implemented_by(function: Callable[..., Any]) -> Callable[..., Any]:
    return functools.wraps(function)(lambda *arguments, **named: function)
