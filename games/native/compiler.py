# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Hands kernels, methods and entry points to Numba."""

import inspect
import pickle
from collections.abc import Callable
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from . import intrinsics, lanes  # noqa: F401 - importing registers them
from .cache import Stored
from .fingerprint import fingerprint
from .kernel import KERNELS
from .linking import OPTIONS, WholeProgram, forget_parts, make_callable
from .lowering import Reference
from .struct import DECLARED

_known: set[Any] = set()
_described: dict[str, str] = {}  # the fingerprints of all that was built, together
_dispatchers: list[Any] = []  # they own the machine code


def build(function: Callable[..., Any], classes: tuple[type, ...]) -> Callable[..., Any]:
    """The compiled version of an entry point, for arguments of these classes."""
    _register_new_code()
    program = fingerprint(function, classes)
    if any(_described.get(name, now) != now for name, now in program.definitions.items()):
        forget_parts()  # something was defined anew, as in a notebook
    _described.update(program.definitions)
    dispatcher = numba.njit(nogil=True, pipeline_class=WholeProgram, **OPTIONS)(function)
    dispatcher._cache = _Cache(Stored(program))
    _dispatchers.append(dispatcher)
    signature = tuple(Reference(cls) if cls in DECLARED else numba.typeof(cls()) for cls in classes)
    return dispatcher.compile(signature)


class _Cache(NullCache):
    """In place of Numba's own, which notices neither damage nor an edit in another file."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        content = self._stored.read(_machine(target_context))
        return CompileResult._rebuild(target_context, *pickle.loads(content)) if content else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            self._stored.write(_machine(cres.target_context), serialize.dumps(cres._reduce()))


def _machine(context: Any) -> str:
    return repr((numba.__version__, llvmlite.__version__, context.codegen().magic_tuple()))


def _register_new_code() -> None:
    methods = (method for cls in DECLARED for method in vars(cls).values() if inspect.isfunction(method))
    for function in {*KERNELS, *methods} - _known:
        _known.add(function)
        make_callable(function)
