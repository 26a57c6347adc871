"""Everything that can be set about a search, and how each setting is read from text."""

import keyword
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any

from ...games import BadOption

DEFAULT_SIMS = 5000
MAX_SIMS = 2_000_000_000  # visit counts are 32-bit
MEBIBYTE = 2**20

Reader = Callable[[Any], Any]  # raises ValueError, with what it accepts as the message


def number(low: float, high: float, *, whole: bool = False) -> Reader:
    def read(given: Any) -> float:
        try:
            value = given if isinstance(given, int) else int(given) if str(given).isdigit() else float(given)
        except (TypeError, ValueError):
            value = math.nan
        if not low <= value <= high or (whole and value != int(value)):
            raise ValueError(f"a {'whole ' * whole}number from {low:,} to {high:,}")
        return int(value) if whole else float(value)

    return read


def choice(*names: str) -> Reader:
    def read(given: Any) -> str:
        if str(given).lower() not in names:
            raise ValueError(" or ".join(names))
        return str(given).lower()

    return read


def switch(given: Any) -> bool:
    word = str(given).lower()
    if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("on or off")
    return word in ("on", "true", "yes", "1")


def mebibytes(given: Any) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?)\s*(?:([MG])(?:I?B)?)?", str(given).strip().upper())
    size = float(match[1]) * (1024 if match[2] == "G" else 1) if match else 0
    if not 1 <= size < 32 * 1024 + 1:
        raise ValueError("a size from 1M to 32G, such as 512M or 2G (a bare number counts MiB)")
    return int(size)


def path(given: Any) -> str:
    if not str(given).strip() or "\0" in str(given):
        raise ValueError("the name of a file")
    return str(given)


def check_sims(sims: Any) -> None:
    """For a count of simulations that a program gives to run a search by hand."""
    if not issubclass(type(sims), Real) or sims < 0 or min(sims, MAX_SIMS) % 1 != 0:
        raise BadOption(f"sims must be a whole number, 0 or more, not {sims!r:.40}")


def _setting(default: Any, read: Reader) -> Any:
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True)
class Settings:
    """The defaults are the textbook's. With neither budget, a search runs until it is stopped."""

    engine: str = "uct"  # the preset that these came from
    sims: int | None = _setting(None, number(1, MAX_SIMS, whole=True))
    time: float | None = _setting(None, number(0.001, 86_400))
    c: float = _setting(math.sqrt(2), number(0, 1000))
    threads: int = _setting(1, number(1, 256, whole=True))
    seed: int | None = _setting(None, number(0, 2**64 - 1, whole=True))
    memory: int = _setting(1024, mebibytes)
    parallel: str = _setting("tree", choice("tree", "root", "leaf"))
    final: str = _setting("visits", choice("visits", "q"))
    temperature: float = _setting(0.0, number(0, 100))  # above 0, the move is drawn by visits^(1 / this)
    resign: bool = _setting(True, switch)
    ponder: bool = _setting(False, switch)
    reuse: bool = _setting(False, switch)

    # Guidance.
    playouts: bool = _setting(False, switch)  # the game's own way to judge a leaf, not a uniform playout
    priors: bool = _setting(False, switch)
    rave: bool = _setting(False, switch)
    widening: bool = _setting(False, switch)
    solver: bool = _setting(False, switch)
    transpositions: bool = _setting(False, switch)
    rave_visits: float = _setting(1000.0, number(1, 1_000_000))  # where RAVE and Q come to weigh the same
    width: int = _setting(4, number(1, 1000, whole=True))  # a node has width * N^growth children
    growth: float = _setting(0.25, number(0.01, 1))
    caution: float = _setting(0.0, number(-1, 1))  # first-play urgency reduction
    blur: float = _setting(0.0, number(0, 10))  # prior noise: the standard deviation of their logarithms
    whim: float = _setting(0.0, number(0, 0.5))  # value noise: a random liking for each move of the root
    expand: int = _setting(1, number(1, 1000, whole=True))  # visits to a leaf before it gets children
    plies: int = _setting(1, number(0, 8, whole=True))  # that a guide with an evaluation reads from a leaf

    # With a network.
    net: str | None = _setting(None, path)  # None for the one that ships
    lambda_: float = _setting(0.0, number(0, 1))  # value mixing: the playout's share of a leaf's value
    trust: float = _setting(0.0, number(0, 1))  # policy mixing: the guide's share of the priors' logarithms
    noise: float = _setting(0.0, number(0, 1))  # Dirichlet noise: the random share of the root's priors
    batch: int = _setting(4, number(1, 256, whole=True))  # leaves that each thread evaluates at once
    symmetries: int = _setting(1, number(1, 8, whole=True))  # averaged at a leaf; the root gets all

    @property
    def network(self) -> bool:
        return self.engine == "puct"

    @property
    def guided(self) -> bool:
        """Whether any technique is on that the textbook's compiled search leaves out."""
        switches = (self.playouts, self.priors, self.rave, self.widening, self.solver, self.transpositions)
        return self.network or any(switches)

    @classmethod
    def of(cls, engine: str, options: dict[str, Any]) -> "Settings":
        """From settings by the names that people type."""
        return cls(engine, **{name + "_" * keyword.iskeyword(name): value for name, value in options.items()})


READERS: dict[str, Reader] = {
    each.name.rstrip("_"): each.metadata["read"] for each in fields(Settings) if each.metadata
}
NETWORK_SETTINGS = ("net", "lambda", "trust", "noise", "batch", "symmetries")


def read_options(options: dict[str, Any], readers: dict[str, Reader], owner: str) -> dict[str, Any]:
    """Check and convert settings given as text or as values. Those that are None are dropped."""
    read = {}
    for name, given in options.items():
        name = name.rstrip("_")  # as Python must write `lambda_`
        if name not in readers:
            raise BadOption(f"{owner} has no setting {name!r}; it has {', '.join(readers)}")
        try:
            if given is None:
                read.pop(name, None)
            else:
                read[name] = readers[name](given)
        except ValueError as accepted:
            raise BadOption(f"{name} must be {accepted}, not {given!r:.80}") from None
    return read
