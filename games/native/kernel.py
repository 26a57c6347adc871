"""The two marks that make a function compilable. Neither imports Numba, which takes half a second."""

import functools
import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

KERNELS: list[Callable[..., Any]] = []
_building = threading.Lock()


def kernel(function: Function) -> Function:
    """Let compiled code call this function. It must not allocate."""
    KERNELS.append(function)
    return function


class compiled(Generic[Arguments, Result]):
    """An entry point: called from Python with structures, numbers or None, it runs without the GIL.

    It is compiled, or loaded from the disk cache, once for each combination of argument types.
    """

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        functools.update_wrapper(self, function)
        self.python = function
        self._versions: dict[tuple[type, ...], Callable[..., Result]] = {}

    def __call__(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Result:
        classes = tuple(map(type, arguments))
        if classes not in self._versions:
            with _building:
                from .compiler import build

                self._versions[classes] = build(self.python, classes)
        return self._versions[classes](*arguments)

    def is_ready(self, *classes: type) -> bool:
        """Whether a call with arguments of these classes needs no compiling."""
        from .cache import Stored
        from .fingerprint import fingerprint

        return classes in self._versions or Stored(fingerprint(self.python, classes)).exists()
