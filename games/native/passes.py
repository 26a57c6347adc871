# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false
"""Shortens Numba's work on each kernel, which is most of the wait before a first move."""

import contextlib
from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.compiler_lock import global_compiler_lock

# These serve arrays, closures, generators and reference counts, which kernels do not have.
UNUSED_PASSES = {
    "with_lifting", "inline_closure_likes", "rewrite_semantic_constants", "inline_inlinables",
    "find_literally", "literal_unroll", "LiteralPropagation", "inline_overloads", "nopython_rewrites",
    "nopython_supported_feature_validation", "dump_parfor_diagnostics", "ir_processing", "ir_legalization",
}  # fmt: skip


class Lean(compiler.Compiler):
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]


@contextlib.contextmanager
def remembering_calls() -> Iterator[None]:
    """Numba works out the type of every `a + b` afresh, several times, by trying all that + can mean."""
    usual, known = types.Function.get_call_type, {}

    def get_call_type(function: Any, context: Any, positional: Any, named: Any) -> Any:
        if named:
            return usual(function, context, positional, named)
        key = function, tuple(positional)
        if key not in known:
            known[key] = usual(function, context, positional, named)
        return known[key]

    with global_compiler_lock:
        types.Function.get_call_type = get_call_type
        try:
            yield
        finally:
            del types.Function.get_call_type
