"""Early releases of Python 3.11 match some possessive patterns wrongly, so the source may hold none."""

import ast
import contextlib
import re
import warnings
from pathlib import Path
from re import _parser

import pytest

from mctsplay.sgf import grammar, movelists

ROOT = Path(__file__).parents[2]
SAFE_TO_REPEAT = {"LITERAL", "NOT_LITERAL", "IN", "ANY", "ATOMIC_GROUP"}


def operations(tree):
    if isinstance(tree, _parser.SubPattern):
        yield from ((str(name), arguments) for name, arguments in tree)
    if isinstance(tree, _parser.SubPattern | tuple | list):
        for part in tree:
            yield from operations(part)


def is_risky(pattern):
    repeated = (how[2] for name, how in operations(_parser.parse(pattern)) if name == "POSSESSIVE_REPEAT")
    return any(
        len(body) != 1 or str(body[0][0]) not in SAFE_TO_REPEAT or "SUBPATTERN" in dict(operations(body))
        for body in repeated
    )


def strings_in(path):
    """A group stands in for whatever an f-string takes from elsewhere."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "(?:xy)" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            yield node.value


@pytest.mark.parametrize(
    ("pattern", "risky"),
    [("x|(?=(?:ab?c)*+)", True), ("(?>(a)|b)++", True), ("(?>ab?c)*+([a-z]++)", False)],
)
def test_a_risky_pattern_is_known(pattern, risky):
    assert is_risky(pattern) == risky


def test_only_characters_and_plain_atomic_groups_are_repeated_possessively():
    built = [value for module in (grammar, movelists) for value in vars(module).values()]
    patterns = [value.pattern for value in built if isinstance(value, re.Pattern)]
    for package in ("ai", "cli", "games", "sgf", "tui"):
        for path in (ROOT / package).rglob("*.py"):
            if re.search(r"[*+?}]\+", path.read_text("utf-8")):
                patterns += strings_in(path)
    risky = []
    for pattern in patterns:
        with contextlib.suppress(re.error), warnings.catch_warnings(action="ignore"):  # it may be no pattern
            risky += [pattern] * is_risky(pattern)
    assert not risky
