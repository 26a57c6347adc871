"""How a game is written in records, as plain data for the package that reads them."""

from collections.abc import Mapping
from typing import NamedTuple


class Signs(NamedTuple):
    """What gives away a record with no GM, which SGF itself takes for game number 1."""

    rules: str  # a pattern that RU holds
    win: str  # what the last move makes, in words
    sizes: tuple[int, ...]  # boards on which game 1 is hardly played


class Format(NamedTuple):
    """A kind of file that is not read, and so is refused by name."""

    name: str
    start: bytes  # a pattern that its content begins with
    extensions: str
    advice: str = "save it as SGF in the program that made it"


class Dialect(NamedTuple):
    number: int | None = None  # GM. A game that SGF has no number for writes its name there
    size: int | None = None  # where SZ is missing, if that is not a new game's size
    # A pattern that RU holds in any letter case, and the rule set that it means. The first match wins.
    rules: Mapping[str, str] = {}
    fixed_rules: str | None = None  # RU, for a game with one rule set
    names_points: bool = False  # other programs write `f5` for `fe`
    start: Mapping[str, tuple[str, ...]] = {}  # AB and AW: the stones that every game begins with
    list_sizes: tuple[int, ...] = ()  # a list of moves gets the first of these boards that holds them
    transcripts: bool = False  # its players write lists of moves, without spaces or passes
    signs: Signs | None = None
    other_formats: tuple[Format, ...] = ()
