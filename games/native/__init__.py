"""Code that is written once and runs two ways: as plain Python, and compiled by Numba.

Data is declared as a `@struct`, with methods; free functions are marked `@kernel`. Python calls both
directly, with no compiler loaded. A `@compiled` entry point compiles all that it reaches, on first use.
"""

from .kernel import compiled, kernel
from .random import Random

from .struct import (  # isort: skip
    F32, F64, I8, I16, I32, I64, U8, U16, U32, U64,
    Array, Bool, Link, Span, Struct, bind, linked, relink, struct,
)  # fmt: skip

__all__ = [
    "F32", "F64", "I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64",
    "Array", "Bool", "Link", "Random", "Span", "Struct",
    "bind", "compiled", "kernel", "linked", "relink", "struct",
]  # fmt: skip
