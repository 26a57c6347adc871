"""How Go's rule sets differ."""

from typing import NamedTuple

# Which repetitions are forbidden, beyond retaking a ko at once.
NO_SUPERKO = 0
POSITIONAL = 1  # any earlier arrangement of stones
SITUATIONAL = 2  # an earlier arrangement with the same player to move


class RuleSet(NamedTuple):
    title: str  # as SGF's RU writes it
    komi: float  # of an even game
    superko: int
    by_area: bool = True  # whether living stones count; if not, prisoners do
    suicide: bool = False  # whether several stones may be given up at once
    dead_stones_stay: bool = False  # whether the count takes the board as it stands
    free_stones: int | None = None  # White gets a point for each handicap stone beyond these; None for none


RULE_SETS = {
    "chinese": RuleSet("Chinese", 7.5, POSITIONAL, free_stones=0),
    "japanese": RuleSet("Japanese", 6.5, NO_SUPERKO, by_area=False),
    "tromp-taylor": RuleSet("Tromp-Taylor", 7.5, POSITIONAL, suicide=True, dead_stones_stay=True),
    "aga": RuleSet("AGA", 7.5, SITUATIONAL, free_stones=1),
    "new-zealand": RuleSet("NZ", 7.0, SITUATIONAL, suicide=True),
}
