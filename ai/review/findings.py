"""What a review says of a game."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...games import COLORS, PASS

BLUNDER = 0.25
POINT = 0.05  # a lost point counts as this fall in chances, about what it costs in an even middle game
LEAST_POINTS = 0.5  # a fall in chances that costs less than this is noise


def gravity(loss: float, points: float | None) -> float:
    """How bad a move is, as a fall in chances. Points tell in a decided game, and chances in a close one."""
    if points is None:
        return loss
    return max(points * POINT, loss if points >= LEAST_POINTS else 0)


class Mistake(NamedTuple):
    """Chances are the expected reward of the player who made it: win 1, draw 0.5, loss 0."""

    number: int  # of the move, from 1
    color: int
    played: str
    played_chances: float
    better_chances: float
    line: tuple[str, ...]  # the better move, and the play that the engine expects after it
    points: float | None = None  # lost, beside the better move, where the engine gives a lead

    @property
    def better(self) -> str:
        return self.line[0]

    @property
    def loss(self) -> float:
        return self.better_chances - self.played_chances

    @property
    def kind(self) -> str:
        return "blunder" if gravity(self.loss, self.points) >= BLUNDER else "mistake"

    @property
    def cost(self) -> str:
        """For a list, such as `-4.5 pt` or `-20%`."""
        return f"-{self.loss:.0%}" if self.points is None else f"-{self.points:.1f} pt"

    def describe(self, sides: tuple[str, str]) -> str:
        played = "Passing" if self.played == PASS else self.played
        loses = "" if self.points is None else f"loses {self.points:.1f} points and "
        return (
            f"{played} is a {self.kind}: it {loses}leaves {sides[self.color]} {self.played_chances:.0%},"
            f" where {self.better} gives {self.better_chances:.0%}."
        )


@dataclass
class Review:
    """Of a record's main line."""

    engine: str
    moves: int
    chances: list[float | None] = field(default_factory=list)  # Black's, at the start and after each move
    mistakes: list[Mistake] = field(default_factory=list)  # in the order of the game
    evened: bool = False  # its early chances are those of an even game, though this one has a handicap
    leads: dict[int, float] = field(default_factory=dict)  # Black's, by the number of moves made

    @property
    def done(self) -> bool:
        return len(self.chances) > self.moves

    @property
    def black_lead(self) -> list[float | None]:
        """One for each of `chances`."""
        return [self.leads.get(number) for number in range(len(self.chances))]

    def worst_first(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: (-(mistake.points or 0), -mistake.loss))

    def mistake_at(self, number: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.number == number), None)

    def tally(self, sides: tuple[str, str]) -> str:
        counts = [sum(mistake.color == color for mistake in self.mistakes) for color in range(2)]
        return f"Mistakes: {sides[0]} {counts[0]}, {sides[1]} {counts[1]}."

    def copy(self) -> "Review":
        return replace(self, chances=self.chances[:], mistakes=self.mistakes[:], leads=dict(self.leads))

    def as_json(self) -> dict[str, Any]:
        mistakes = [
            {
                "number": mistake.number,
                "color": COLORS[mistake.color],
                "move": mistake.played,
                "kind": mistake.kind,
                "loss": round(mistake.loss, 3),
                "points": mistake.points,
                "chances": mistake.played_chances,
                "better": mistake.better,
                "better_chances": mistake.better_chances,
                "pv": list(mistake.line),
            }
            for mistake in self.worst_first()
        ]
        return {
            "engine": self.engine,
            "moves": self.moves,
            "black_chances": self.chances,
            "black_lead": self.black_lead,
            "mistakes": mistakes,
        }
