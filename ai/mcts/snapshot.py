"""What a search reports. The panel, the JSON, the engine protocols and the reviews all read this."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...games import COLORS
from .audit import same_move

# A Q means little until its move has had this share of the leader's visits.
CREDIBLE_SHARE = 0.1


class Proof(NamedTuple):
    """A certain outcome, for the player who makes the move."""

    outcome: Literal["win", "draw", "loss"]
    plies: int | None  # until the game ends, both sides' moves and this one counted; None if not known

    def __str__(self) -> str:
        return self.outcome if self.plies is None else f"{self.outcome} in {(self.plies + 1) // 2}"

    @property
    def reward(self) -> float:
        return {"win": 1.0, "draw": 0.5, "loss": 0.0}[self.outcome]


class Child(NamedTuple):
    """One move from the position. A number that is undefined before a first visit is None."""

    move: Any
    visits: int
    q: float | None  # mean reward of its visits, for the player who makes it: win 1, draw 0.5, loss 0
    value: float | None  # V: q, blended with whatever else the engine knows
    bonus: float | None  # for exploring
    score: float | None  # value + bonus, which selection maximises
    prior: float | None  # None where the engine has no priors
    proof: Proof | None
    pv: tuple[Any, ...]  # this move, then the most visited replies
    bias: float = 0.0  # what the search adds to q for its own ends, such as a handicap's allowance
    lead: float | None = None  # the mean final margin of its visits, for its player, where the engine has one
    understatement: float = 0.0  # q's real odds are its own to the power of one more than this

    @property
    def merit(self) -> float:
        """q as the search saw it, which tells moves apart even where the real chances are all alike."""
        return (self.q or 0) + self.bias

    @property
    def chances(self) -> float | None:
        """The mover's expected reward: proven if it can be, otherwise q, corrected where that understates."""
        if self.proof or self.q is None or not self.understatement:
            return self.proof.reward if self.proof else self.q
        wins, losses = self.q ** (1 + self.understatement), (1 - self.q) ** (1 + self.understatement)
        return wins / (wins + losses)


@dataclass(frozen=True)
class Snapshot:
    game: str
    engine: str
    formula: str  # what selection maximises, as text; empty for another program, whose c is unknown too
    to_move: int
    move: Any  # what the engine would play now; None if the game is over
    children: tuple[Child, ...]  # most visited first
    root_visits: int  # with those kept from earlier searches
    sims: int  # new in this search
    seconds: float  # spent searching: no compiling, pacing or pauses
    c: float
    budget_sims: int | None = None
    budget_seconds: float | None = None
    nodes: int = 0
    done: bool = True

    @property
    def best(self) -> Child | None:
        """The child for `move`."""
        return self.child(self.move)

    @property
    def pv(self) -> list[Any]:
        if best := self.best:
            return list(best.pv)
        return [] if self.move is None else [self.move]

    @property
    def chances(self) -> float | None:
        """The expected reward of the player to move."""
        if not (child := self._telling_child()):
            return None
        lost_so_far = child is not self.best and child.proof and child.proof.outcome == "loss"
        return child.q if lost_so_far else child.chances

    @property
    def lead(self) -> float | None:
        """The final margin that the player to move can expect, where the engine has one."""
        return child.lead if (child := self._telling_child()) else None

    def _telling_child(self) -> Child | None:
        """The move played, or the most visited if the search hardly tried that, as with a courtesy pass."""
        best, tried = self.best, [child for child in self.children if child.q is not None]
        if not tried or (best and best.proof):
            return best
        leader = next(
            (child for child in tried if not (child.proof and child.proof.outcome == "loss")), tried[0]
        )
        credible = best and best.q is not None and best.visits >= CREDIBLE_SHARE * leader.visits
        return best if credible else leader

    @property
    def value_name(self) -> str:
        """The letter that `formula` has for a child's `value`."""
        return self.formula[:1]

    @property
    def rate(self) -> float:
        """Simulations a second."""
        return self.sims / self.seconds if self.seconds else 0.0

    @property
    def progress(self) -> float:
        """How much of the budget is used, from 0 to 1."""
        shares = (
            self.sims / (self.budget_sims or float("inf")),
            self.seconds / (self.budget_seconds or float("inf")),
        )
        return min(1.0, max(shares))

    def child(self, move: Any) -> Child | None:
        return next((child for child in self.children if same_move(child.move, move)), None)

    def as_json(self) -> dict[str, Any]:
        children = [
            {name: field for name, field in child._asdict().items() if name not in ("bias", "understatement")}
            | {"proof": child.proof and str(child.proof), "pv": list(child.pv)}
            for child in self.children
        ]
        return {
            "game": self.game,
            "engine": self.engine,
            "to_move": COLORS[self.to_move],
            "move": self.move,
            "sims": self.sims,
            "seconds": self.seconds,
            "c": self.c if self.formula else None,
            "root_visits": self.root_visits,
            "lead": self.lead,
            "pv": self.pv,
            "children": children,
        }


def written_terms(child: Child, digits: int) -> tuple[str, str, str] | None:
    """None if the move has no score yet.

    The bonus takes up the rounding, so that a value still reads as Q does, and the scores keep their order.
    """
    if child.value is None or child.score is None:
        return None
    value, score = round(child.value, digits), round(child.score, digits)
    return f"{value:.{digits}f}", f"{score - value:.{digits}f}", f"{score:.{digits}f}"
