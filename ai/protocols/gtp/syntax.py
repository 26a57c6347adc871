"""GTP's arguments, its error replies and its lines of analysis."""

import math
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple, Self

from ....games import BLACK, WHITE, UserError
from ....games.text import printable
from ...mcts.snapshot import Snapshot

COLOR_NAMES = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
RATE = 10_000  # for certainty


class Failure(UserError):
    """The message is the reply. The specification fixes the words of several."""


def remark(text: str) -> None:
    """What a reply has no room for goes to standard error, which controllers show or log."""
    print(printable(text), file=sys.stderr)


def syntax_error() -> Failure:
    return Failure("syntax error")


def color(word: str) -> int:
    if word.lower() not in COLOR_NAMES:
        raise syntax_error()
    return COLOR_NAMES[word.lower()]


def is_integer(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,10}", word))


def integer(word: str) -> int:
    if not is_integer(word):
        raise syntax_error()
    return int(word)


def real(word: str) -> float:
    try:
        if math.isfinite(value := float(word)):
            return value
    except ValueError:
        pass
    raise syntax_error()


def vertex(word: str) -> str:
    """It may yet be off the board."""
    if not re.fullmatch(r"pass|[a-z][0-9]{1,2}", word.lower()):
        raise syntax_error()
    return word.lower()


class Request(NamedTuple):
    """The arguments and the output of `lz-analyze`, `kata-analyze` and their `genmove` forms."""

    color: int | None = None
    interval: int = 100  # centiseconds between lines
    minmoves: int = 0
    maxmoves: int | None = None
    katago: bool = False  # whether rates run from 0 to 1, and the lead is given

    @classmethod
    def parse(cls, arguments: Sequence[str], katago: bool = False) -> Self:
        """`[COLOR] [INTERVAL] [KEY VALUE]...`"""
        words, found = [word.lower() for word in arguments], {}
        while words:
            word = words.pop(0)
            if word in COLOR_NAMES:
                found["color"] = color(word)
            elif word in ("avoid", "allow"):
                raise Failure(f"{word} is not supported")
            elif katago and words[:1] in (["true"], ["false"]):  # an extra, such as ownership
                words.pop(0)
            elif word in ("interval", "minmoves", "maxmoves") and words:
                found[word] = integer(words.pop(0))
            else:
                found["interval"] = integer(word)
        return cls(**found, katago=katago)

    @property
    def seconds(self) -> float:
        return max(self.interval, 1) / 100

    def line(self, snapshot: Snapshot) -> str:
        """The move that would be played comes first. Rates are for the player to move."""
        children = sorted(snapshot.children, key=lambda child: child.move != snapshot.move)
        rated = [
            (child, snapshot.chances if child.move == snapshot.move else child.chances) for child in children
        ]
        shown = [pair for rank, pair in enumerate(rated) if pair[1] is not None or rank < self.minmoves]
        parts = []
        for order, (child, known) in enumerate(shown[: self.maxmoves]):
            chances = 0.5 if known is None else known
            # Two standard errors, at the widest spread that rewards from 0 to 1 can have.
            doubt = 0.0 if child.proof else 1 / math.sqrt(child.visits or 1)
            prior = 1 / len(children) if child.prior is None else child.prior
            rates = (min(1, max(0, rate)) for rate in (chances, prior, chances - doubt))
            winrate, prior, lcb = (f"{rate:.4f}" if self.katago else round(RATE * rate) for rate in rates)
            lead = snapshot.lead if child.move == snapshot.move else child.lead
            points = f"scoreMean {lead:.2f} scoreLead {lead:.2f} " if self.katago and lead is not None else ""
            parts.append(
                f"info move {child.move} visits {child.visits} winrate {winrate} prior {prior} lcb {lcb} "
                f"{points}order {order} pv {' '.join(child.pv)}"
            )
        return " ".join(parts)
