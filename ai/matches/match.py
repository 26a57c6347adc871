"""Who plays whom, and the numbered games that follow from that."""

import itertools
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...games import BadOption, Game, create
from ..players.spec import Spec
from .contest import Ending
from .openings import Opening
from .rating import Sprt


class Place(NamedTuple):
    """Where a game stands in the schedule. The players are indexes into `Match.players`."""

    round: int  # every pairing plays this round's opening twice
    pairing: tuple[int, int]
    black: int
    white: int


class Result(NamedTuple):
    number: int
    opening: Opening
    ending: Ending
    seconds: tuple[float, float]  # that Black and White spent choosing
    moves: tuple[int, int]  # that they chose


@dataclass(frozen=True)
class Match:
    """Games are numbered from 1. A game's players, opening and seed do not depend on how many follow."""

    game: str
    options: dict[str, Any]
    players: tuple[Spec, ...]
    games: int  # for each pairing
    seed: int
    gauntlet: bool = False  # everyone plays the last player, instead of everyone else
    sprt: Sprt | None = None

    def __post_init__(self) -> None:
        self.new_game()  # checks the options
        if len(self.players) < 2:
            raise BadOption("a match needs two players or more, as in: uct:c=0.7 uct")
        if self.sprt and len(self.players) > 2:
            raise BadOption(f"sprt compares two players, not {len(self.players)}")

    def new_game(self) -> Game:
        return create(self.game, **self.options)

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        last = len(self.players) - 1
        every = itertools.combinations(range(last + 1), 2)
        return [pairing for pairing in every if pairing[1] == last or not self.gauntlet]

    @property
    def total(self) -> int:
        return self.games * len(self.pairings)

    def place(self, number: int) -> Place:
        pair, swapped = divmod(number - 1, 2)
        round_, index = divmod(pair, len(self.pairings))
        first, second = pairing = self.pairings[index]
        return Place(round_, pairing, *((second, first) if swapped else (first, second)))

    def includes(self, number: int) -> bool:
        return number > 0 and 2 * self.place(number).round + (number - 1) % 2 < self.games

    def game_seed(self, number: int) -> int:
        return random.Random(f"{self.seed} {number}").getrandbits(31)


def partner(number: int) -> int:
    """The game with the same opening and the colours swapped."""
    return number + 1 if number % 2 else number - 1
