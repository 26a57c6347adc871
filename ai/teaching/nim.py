"""Nim, as a plain Python game: small enough to follow a whole search by eye."""

from dataclasses import dataclass

from ...games.text import plural

MOVES = ["take 1", "take 2", "take 3"]


@dataclass
class Nim:
    """Take one, two or three stones. Whoever takes the last one wins."""

    stones: int = 15
    to_move: int = 0
    sides = ("A", "B")

    def legal_moves(self) -> list[str]:
        return MOVES[: self.stones]

    def play(self, move: str) -> None:
        self.stones -= MOVES.index(move) + 1
        self.to_move = 1 - self.to_move

    def result(self) -> float:
        return 1.0 if self.to_move == 1 else 0.0

    def __deepcopy__(self, memo: object) -> "Nim":
        return Nim(self.stones, self.to_move)  # several times quicker than the general way

    def __str__(self) -> str:
        heap = [" ".join("●" * min(5, self.stones - start)) for start in range(0, self.stones, 5)]
        return "\n".join([f"{plural(self.stones, 'stone')} left", "", *heap])
