"""The arguments and the output of `lz-analyze` and `lz-genmove_analyze`."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

from ...mcts.snapshot import Snapshot
from . import syntax

RATE = 10_000  # for certainty


class Request(NamedTuple):
    color: int | None = None
    interval: int = 100  # centiseconds between lines
    minmoves: int = 0
    maxmoves: int | None = None

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Self:
        """`[COLOR] [INTERVAL] [KEY VALUE]...`"""
        words, found = [word.lower() for word in arguments], {}
        while words:
            word = words.pop(0)
            if word in syntax.COLOR_NAMES:
                found["color"] = syntax.color(word)
            elif word in ("avoid", "allow"):
                raise syntax.Failure(f"{word} is not supported")
            elif word in ("interval", "minmoves", "maxmoves") and words:
                found[word] = syntax.integer(words.pop(0))
            else:
                found["interval"] = syntax.integer(word)
        return cls(**found)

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
            winrate, prior, lcb = (
                round(RATE * min(1, max(0, rate))) for rate in (chances, prior, chances - doubt)
            )
            parts.append(
                f"info move {child.move} visits {child.visits} winrate {winrate} prior {prior} lcb {lcb} "
                f"order {order} pv {' '.join(child.pv)}"
            )
        return " ".join(parts)
