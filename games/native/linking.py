# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Builds an entry point and all the kernels that it calls as one program, and keeps it on disk.

Left to itself, Numba optimises every function and makes machine code for it, and does both again inside
each of its callers. Doing them once, on the whole program, takes far less time and inlines better.

This is the only module that calls or overrides Numba's private methods. If one is gone, importing it
fails, and `compiler` does without it.
"""

import contextlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any

import llvmlite
import numba
from llvmlite import binding
from numba import typeof, types
from numba.core import compiler, serialize
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.errors import NumbaError
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, fold_arguments, infer_global
from numba.extending import lower_builtin

from .cache import Stored
from .fingerprint import Fingerprint

# No reference counting and no test for division by zero: both would dominate the inner loops.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# LLVM's options hold for the whole process, so each has our value and then its usual one.
UNROLLING = {
    "unroll-full-max-count": (9, 2**32 - 1),  # a longer loop would be unrolled first, and not vectorised
    "unroll-runtime": ("false", "true"),  # our loops are short, and a remainder is one more misprediction
}
INLINING = {"inline-threshold": (1500, 250)}
SMALL_PROGRAM = 130  # functions; only one with fewer can afford the wait for that much inlining

_described: dict[str, str] = {}  # the fingerprints of all that was built, together


def _check_private_names() -> None:
    """Raises AttributeError. An override of a method that is gone would otherwise be silently ignored."""
    library = JITCodeLibrary(cpu_target.target_context.codegen(), "probe")
    attrgetter("finalize", "_optimize_functions", "_optimize_final_module")(library)
    attrgetter("_finalized", "_final_module", "_linking_libraries")(library)
    attrgetter("_codegen._data_layout", "_codegen._module_pass_manager")(library)
    attrgetter("_cache.load_overload", "_cache.save_overload")(numba.njit(lambda: None))
    attrgetter("CompileResult._rebuild", "CompileResult._reduce", "Compiler.compile_extra")(compiler)
    attrgetter("compile_extra", "Flags.no_compile")(compiler)
    attrgetter(*OPTIONS, "no_cpython_wrapper")(cpu_target.options)


_check_private_names()


def entry_point(function: Callable[..., Any], program: Fingerprint) -> Any:
    """A dispatcher that compiles the function with its kernels, unless the cache has that program."""
    if any(_described.get(name, now) != now for name, now in program.definitions.items()):
        _compile.cache_clear()  # something was defined anew, as in a notebook, so no kernel can be reused
    _described.update(program.definitions)
    dispatcher = numba.njit(nogil=True, pipeline_class=WholeProgram, **OPTIONS)(function)
    dispatcher._cache = Cache(Stored(program))
    return dispatcher


class Cache(NullCache):
    """In place of Numba's own, which notices neither damage nor an edit in another file."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        content = self._stored.read(_machine(target_context))
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(content)) if content else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            self._stored.write(_machine(cres.target_context), serialize.dumps(cres._reduce()))


def _machine(context: Any) -> str:
    return repr((numba.__version__, llvmlite.__version__, context.codegen().magic_tuple()))


class Part(JITCodeLibrary):
    """One kernel's code, left as it was generated."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class Program(JITCodeLibrary):
    """An entry point with its parts. Nothing else calls them, which frees LLVM to reshape them."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        # One round of passes is enough: Numba's first only serves reference counts.
        small = len(list(self._final_module.functions)) < SMALL_PROGRAM
        with _llvm_options(UNROLLING | INLINING if small else UNROLLING):
            # The pipeline reads some options as it is built.
            passes, builder = self._codegen._module_pass_manager()
            passes.run(self._final_module, builder)


@contextlib.contextmanager
def _llvm_options(options: dict[str, tuple[Any, Any]]) -> Iterator[None]:
    for name, (ours, _) in options.items():
        binding.set_option("", f"--{name}={ours}")
    try:
        yield
    finally:
        for name, (_, usual) in options.items():
            binding.set_option("", f"--{name}={usual}")


class WholeProgram(compiler.Compiler):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = Program(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)


def make_callable(function: Callable[..., Any]) -> None:
    """Let compiled code call a Python function, which is compiled for each set of argument types."""
    parameters = inspect.signature(function)

    class Typing(AbstractTemplate):
        key = function

        def generic(self, positional: Any, named: Any) -> Any:
            given, default = (lambda _, __, kind: types.unliteral(kind)), (lambda _, __, value: typeof(value))
            part = _compile(function, fold_arguments(parameters, positional, named, given, default, None))
            if isinstance(part, NumbaError):
                raise part
            return part.signature.replace(pysig=parameters)

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        part = _compile(function, signature.args)
        context.add_linking_libs([part.library, *dict.fromkeys(part.library._linking_libraries)])
        return context.call_internal(builder, part.fndesc, signature, values)


@cache
def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """An error is returned, and so remembered: Numba asks again at every level of the calls above it."""
    flags, target = compiler.Flags(), cpu_target.target_context
    cpu_target.options.parse_as_flags(flags, {**OPTIONS, "nopython": True, "no_cpython_wrapper": True})
    flags.no_compile = True
    library = Part(target.codegen(), function.__qualname__)
    try:
        return compiler.compile_extra(
            cpu_target.typing_context, target, function, arguments, None, flags, {}, library
        )
    except NumbaError as error:
        return error
