"""Describes all that goes into an entry point's machine code, without loading the compiler.

It reads the live functions and values, not their files, so it follows a kernel or a constant to wherever
it came from, and is not misled by a file that changed after its import.
"""

import ctypes
import dis
import enum
import hashlib
import numbers
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]


class Fingerprint(NamedTuple):
    call: str  # the entry point, and the classes of its arguments
    definitions: dict[str, str]  # of each function and structure that the call can reach, by name


def fingerprint(function: Callable[..., Any], classes: Iterable[type]) -> Fingerprint:
    walk = _Walk()
    call = walk.describe((function, *classes))
    while walk.waiting:
        while walk.waiting:
            walk.visit(walk.waiting.pop())
        walk.reach_methods()
    return Fingerprint(call, walk.found)


class _Walk:
    def __init__(self) -> None:
        self.found: dict[str, str] = {}
        self.waiting: list[Any] = []
        self._labels: dict[Any, str] = {}  # of the functions and structures met so far
        self._attributes: set[str] = set()  # any of which may be a method

    def describe(self, value: Any, attributes: tuple[str, ...] = ()) -> str:
        """The compiler freezes a global's value into the code. `attributes` may be read from it."""
        if value is None or isinstance(value, int | float | str | bytes | enum.Enum | numbers.Number):
            return repr(value)
        if isinstance(value, tuple):
            return f"{getattr(value, '_fields', '')}({','.join(map(self.describe, value))})"
        if isinstance(value, FunctionType):
            return self._label(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, CodeType):
            return f"{value.co_code.hex()}{value.co_names}{value.co_varnames}{self.describe(value.co_consts)}"
        if isinstance(value, frozenset):
            return str(sorted(map(self.describe, value)))
        if isinstance(value, ModuleType):
            return value.__name__ + self._members(vars(value), attributes)
        if hasattr(value, "__array_interface__"):
            return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
        if hasattr(value, "__wrapped__"):  # by one of Numba's own decorators, say
            return self.describe(value.__wrapped__)
        return getattr(value, "__name__", type(value).__name__)

    def visit(self, definition: Any) -> None:
        describe = self._function if isinstance(definition, FunctionType) else self._layout
        self.found[self._labels[definition]] = describe(definition)

    def reach_methods(self) -> None:
        """Only those that are named somewhere: the others may be plain Python, with state that varies."""
        for cls in [each for each in self._labels if isinstance(each, type)]:
            for name, method in vars(cls).items():
                if name in self._attributes and isinstance(method, FunctionType):
                    self.found[f"{self._labels[cls]} {name}"] = self._label(method)

    def _class(self, cls: Any) -> str:
        if issubclass(cls, ctypes._Pointer):  # pyright: ignore[reportPrivateUsage]
            return (
                f"*{self.describe(vars(cls)['_type_'])}"  # it is named after whichever module made it first
            )
        if issubclass(cls, enum.Enum | tuple):
            return f"{cls.__qualname__}{getattr(cls, '__members__', '')}{getattr(cls, '_fields', '')}"
        return self._label(cls)

    def _label(self, definition: Any) -> str:
        if definition not in self._labels:
            label = f"{definition.__module__}.{definition.__qualname__}"
            while label in self.found:  # as with two closures of one function
                label += "'"
            self._labels[definition], self.found[label] = label, ""
            self.waiting.append(definition)
        return self._labels[definition]

    def _function(self, function: FunctionType) -> str:
        names = tuple(name for code in _with_inner(function.__code__) for name in code.co_names)
        self._attributes.update(names)
        cells = [self.describe(cell.cell_contents, names) for cell in function.__closure__ or ()]
        defaults = (function.__defaults__, *(function.__kwdefaults__ or {}).items())
        known = function.__globals__
        used = {name: known[name] for name in _globals_in(function.__code__) if name in known}
        own = self.describe((function.__code__, defaults))
        return f"{own}{cells}{self._members(used, names)}"

    def _members(self, namespace: dict[str, Any], names: tuple[str, ...]) -> str:
        # A name is followed once, since modules may import each other.
        return ",".join(
            f"{name}={self.describe(namespace[name], tuple(other for other in names if other != name))}"
            for name in names
            if name in namespace
        )

    def _layout(self, cls: Any) -> str:
        items = getattr(cls, "_type_", None), getattr(cls, "_length_", None)
        return self.describe((cls.__bases__, items, *vars(cls).get("_fields_", ())))


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _globals_in(function: CodeType) -> Iterator[str]:
    """A field may share its name with a global that the code never uses. `dis` itself would be slow."""
    for code in _with_inner(function):
        high, instructions = 0, code.co_code
        for operation, argument in zip(instructions[::2], instructions[1::2], strict=True):
            if operation == LOAD_GLOBAL:
                yield code.co_names[(high | argument) >> 1]
            high = (high | argument) << 8 if operation == dis.EXTENDED_ARG else 0
