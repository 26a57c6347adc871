"""Our use of Numba's private parts. If a new Numba breaks it, these tests fail, and users are only slowed."""

import os
import subprocess
import sys

import pytest

from mctsplay.ai import search
from mctsplay.games import Othello
from mctsplay.games.native import compiled, kernel

WITH_A_NAME_GONE = """
from numba.core.compiler import CompileResult
del CompileResult._rebuild

from mctsplay.ai import search
from mctsplay.games import Othello
from mctsplay.games.native import compiler

assert compiler.linking is None
print([child[:3] for child in search(Othello(), engine="uct", sims=300, seed=1).children])
"""


@pytest.mark.parametrize(
    "override",
    [
        "WholeProgram.compile_extra",
        "Part._optimize_functions",
        "Part.finalize",
        "Program._optimize_final_module",
        "Cache.load_overload",
        "Cache.save_overload",
    ],
)
def test_numba_still_calls_each_override(override, tmp_path, monkeypatch):
    from mctsplay.games.native import linking  # which fails if a name that it needs is gone

    class_name, name = override.split(".")
    cls, calls = getattr(linking, class_name), []
    ours = vars(cls)[name]
    monkeypatch.setattr(cls, name, lambda *given, **named: calls.append(name) or ours(*given, **named))
    monkeypatch.setenv("MCTSPLAY_CACHE", str(tmp_path))

    @kernel
    def double(number):
        return 2 * number

    assert compiled(lambda number: double(number) + 1)(3) == 7 and calls


def test_stock_numba_searches_the_same_tree_when_a_name_is_gone(tmp_path):
    environment = os.environ | {"MCTSPLAY_CACHE": str(tmp_path / "cache")}
    stock = subprocess.check_output([sys.executable, "-c", WITH_A_NAME_GONE], env=environment, text=True)
    ours = [child[:3] for child in search(Othello(), engine="uct", sims=300, seed=1).children]
    assert stock.strip() == str(ours) and not (tmp_path / "cache").exists()
