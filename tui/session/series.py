"""The running score of two players who change colours after each game."""

from dataclasses import dataclass, field

from ...ai.matches.contest import Ending
from ...games import BLACK, WHITE, reward_for


@dataclass
class Series:
    length: int = 1
    number: int = 1  # of the game on the board
    _rewards: dict[int, float] = field(default_factory=dict)  # the first player's, by game

    @property
    def first_color(self) -> int:
        """The first player's colour in this game."""
        return BLACK if self.number % 2 else WHITE

    @property
    def points(self) -> tuple[float, float]:
        first = sum(self._rewards.values())
        return first, len(self._rewards) - first

    def note(self, ending: Ending | None) -> None:
        """Set this game's result, or with None take it back."""
        self._rewards.pop(self.number, None)
        if ending:
            self._rewards[self.number] = reward_for(self.first_color, ending.black_reward)

    def next_game(self) -> None:
        self.number += 1
        self.length = max(self.length, self.number)
