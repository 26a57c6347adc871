"""Numbers by point, to paint on a board."""

from collections.abc import Mapping, Sequence

from ...games import Game
from ..mcts.snapshot import Snapshot

CROWD = 20  # points


class HeatMap:
    summary = ""
    beside: "HeatMap | None" = None  # to compare it with, move by move

    def __init__(self, name: str, meaning: str, values: Mapping[str, float], sparse: bool = False) -> None:
        """`values` are by move, each from 0 to 1. A sparse map leaves its many coldest points unmarked."""
        self.sparse = sparse and len(values) > CROWD
        self.name, self.meaning, self.values = name, meaning, values
        self.low, self.high = min(values.values(), default=0.0), max(values.values(), default=0.0)

    def tint(self, value: float) -> float:
        """From 0 for the lowest value to 1 for the highest."""
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5

    def text(self, value: float) -> str:
        return f"{value:.1%}"

    def mark(self, value: float, cramped: bool) -> str:
        """What to write on the point: one character if the board is cramped, or else up to three."""
        if self.sparse and value < self.high / 10:
            return ""
        if cramped:
            return str(min(9, int(10 * self.tint(value))))
        return f"{100 * value:.1f}" if self.high < 0.0995 else f"{100 * value:.0f}"

    def key(self, cramped: bool) -> str:
        scale = "9 is the highest and 0 the lowest." if cramped else "The numbers are percentages."
        return scale + " Those under a tenth of the highest are left out." * self.sparse

    def ends(self) -> tuple[str, str]:
        """What the coldest and the hottest colour stand for."""
        return self.text(self.low), self.text(self.high)


class TerritoryMap(HeatMap):
    """A value is the first player's chance to own the point."""

    def __init__(self, ownership: Mapping[str, float], sides: Sequence[str], komi: float, how: str) -> None:
        values = {move: (1 + owner) / 2 for move, owner in ownership.items()}
        super().__init__("Territory", f"Who owns each point {how}.", values)
        self.low, self.high, self._sides = 0.0, 1.0, sides
        first = sum(values.values())
        self.summary = (
            f"Expected area: {sides[0]} {first:.0f}, {sides[1]} {len(values) - first:.0f} and komi {komi:g}."
        )

    def text(self, value: float) -> str:
        return f"{self._sides[value < 0.5]} {max(value, 1 - value):.0%}"

    def mark(self, value: float, cramped: bool) -> str:
        letter, lean = self._sides[value < 0.5][0], abs(value - 0.5)
        return letter if lean >= 0.35 else letter.lower() if lean >= 0.1 else ""

    def key(self, cramped: bool) -> str:
        return "A capital is 85% sure, a small letter 60%."

    def ends(self) -> tuple[str, str]:
        return self._sides[1], self._sides[0]


def heat_maps(
    game: Game,
    root: Snapshot,
    policy: Mapping[str, float] | None = None,
    owners: Mapping[str, float] | None = None,
) -> list[HeatMap]:
    """`policy` and `owners` are a network's, with no search."""
    tried = [child for child in root.children if child.visits]
    total = sum(child.visits for child in tried)
    maps = [
        HeatMap(
            "Visits", "Each move's share of the simulations.", {c.move: c.visits / total for c in tried}, True
        ),
        HeatMap(
            "Q",
            f"How each move has scored for {game.sides[root.to_move]}. With few visits, that is mostly luck.",
            {child.move: child.q for child in tried if child.q is not None},
        ),
    ]
    if policy:
        maps.insert(1, HeatMap("Policy", "What the network alone makes of each move.", policy, True))
        maps[1].beside = maps[0]
    elif priors := {child.move: child.prior for child in root.children if child.prior is not None}:
        maps.append(HeatMap("Prior", "How likely each move looked before any simulation.", priors, True))
    if ownership := getattr(game, "ownership", None):
        how = "in the end, as the network sees it" if owners else "when the game is played out many times"
        maps.append(TerritoryMap(owners or ownership(), game.sides, game.komi or 0, how))
    return maps
