"""Code that is written once and runs two ways: as plain Python, and compiled by Numba.

Data is declared as a `@struct`, with methods; free functions are marked `@kernel`. Python calls both
directly, with no compiler loaded. A `@compiled` entry point compiles all that it reaches, on first use.
"""

import functools
import threading
from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from .bits import Random

from .struct import (  # isort: skip
    F32, F64, I8, I16, I32, I64, U8, U16, U32, U64,
    Array, Bool, Link, Span, Struct, bind, kernel, linked, relink, struct,
)  # fmt: skip

__all__ = [
    "F32", "F64", "I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64",
    "Array", "Bool", "Link", "Random", "Span", "Struct",
    "bind", "compiled", "kernel", "linked", "relink", "struct",
]  # fmt: skip

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_building = threading.Lock()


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
                from .compiler import build  # which loads Numba, and takes half a second

                self._versions[classes] = build(self.python, classes)
        return self._versions[classes](*arguments)

    def is_ready(self, *classes: type) -> bool:
        """Whether a call with arguments of these classes needs no compiling."""
        from .cache import Stored
        from .fingerprint import fingerprint

        return classes in self._versions or Stored(fingerprint(self.python, classes)).exists()
