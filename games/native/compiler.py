# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Hands kernels, methods and entry points to Numba."""

import inspect
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import register_jitable

from . import intrinsics, lanes  # noqa: F401 - importing registers them
from .fingerprint import fingerprint
from .lowering import Reference
from .struct import DECLARED, KERNELS

try:
    from . import linking
except (ImportError, AttributeError):
    # Numba has renamed one of its private parts. Its usual way of compiling gives the same results,
    # but takes longer, and nothing is kept for the next run.
    linking = None

_known: set[Any] = set()
_dispatchers: list[Any] = []  # they own the machine code


def build(function: Callable[..., Any], classes: tuple[type, ...]) -> Callable[..., Any]:
    """The compiled version of an entry point, for arguments of these classes."""
    methods = (method for cls in DECLARED for method in vars(cls).values() if inspect.isfunction(method))
    for new in {*KERNELS, *methods} - _known:
        _known.add(new)
        if linking:
            linking.make_callable(new)
        else:
            register_jitable(error_model="numpy")(new)
    if linking:
        dispatcher = linking.entry_point(function, fingerprint(function, classes))
    else:
        dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    _dispatchers.append(dispatcher)
    signature = tuple(Reference(cls) if cls in DECLARED else numba.typeof(cls()) for cls in classes)
    return dispatcher.compile(signature)
