# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Builds an entry point and all the kernels that it calls as one program.

Left to itself, Numba optimises every function and makes machine code for it, and does both again inside
each of its callers. Doing them once, on the whole program, takes far less time and inlines better.
"""

import contextlib
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from llvmlite import binding
from numba import typeof, types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.errors import NumbaError
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, fold_arguments, infer_global
from numba.extending import lower_builtin

from .passes import Lean, remembering_calls

# No reference counting and no test for division by zero: both would dominate the inner loops.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# LLVM's options hold for the whole process, so each has our value and then its usual one.
UNROLLING = {
    "unroll-full-max-count": (9, 2**32 - 1),  # a longer loop would be unrolled first, and not vectorised
    "unroll-runtime": ("false", "true"),  # our loops are short, and a remainder is one more misprediction
}
INLINING = {"inline-threshold": (1500, 250)}
SMALL_PROGRAM = 130  # functions; only one with fewer can afford the wait for that much inlining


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
        self.run_passes()

    def run_passes(self) -> None:
        """One round is enough: Numba's first only serves reference counts."""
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


class WholeProgram(Lean):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = Program(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        with remembering_calls():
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


def forget_parts() -> None:
    """Programs share the kernels that were compiled for earlier ones, until this is called."""
    _compile.cache_clear()


@cache
def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """An error is returned, and so remembered: Numba asks again at every level of the calls above it."""
    flags, target = compiler.Flags(), cpu_target.target_context
    cpu_target.options.parse_as_flags(flags, {**OPTIONS, "nopython": True, "no_cpython_wrapper": True})
    flags.no_compile = True
    library = Part(target.codegen(), function.__qualname__)
    try:
        return compiler.compile_extra(
            cpu_target.typing_context, target, function, arguments, None, flags, {}, library, Lean
        )
    except NumbaError as error:
        return error
