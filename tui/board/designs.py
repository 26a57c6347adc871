"""Each game's look."""

from ...games import Game
from ...games.design import Design


def design_for(game: Game) -> Design:
    return game.design
