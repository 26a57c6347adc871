"""What a search reports. The panel, the JSON, the engine protocols and the reviews all read this."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...games import COLORS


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
    q: float | None  # mean reward of the player who makes the move: win 1, draw 0.5, loss 0
    value: float | None  # q, blended with whatever else the engine knows
    bonus: float | None  # for exploring
    score: float | None  # value + bonus, which selection maximises
    prior: float | None  # None where the engine has no priors
    proof: Proof | None
    pv: tuple[Any, ...]  # this move, then the most visited replies

    @property
    def chances(self) -> float | None:
        """The mover's expected reward: proven if it can be, otherwise q."""
        return self.proof.reward if self.proof else self.q


@dataclass(frozen=True)
class Snapshot:
    game: str
    engine: str
    formula: str  # what selection maximises, as text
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
        return list(best.pv) if (best := self.best) else []

    @property
    def chances(self) -> float | None:
        """The expected reward of the player to move."""
        return best.chances if (best := self.best) else None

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
        return next((child for child in self.children if child.move == move), None)

    def as_json(self) -> dict[str, Any]:
        children = [
            child._asdict() | {"proof": child.proof and str(child.proof), "pv": list(child.pv)}
            for child in self.children
        ]
        return {
            "game": self.game,
            "engine": self.engine,
            "to_move": COLORS[self.to_move],
            "move": self.move,
            "sims": self.sims,
            "seconds": self.seconds,
            "c": self.c,
            "root_visits": self.root_visits,
            "pv": self.pv,
            "children": children,
        }
