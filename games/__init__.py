"""The rules, scoring and notation of each game."""

import pkgutil
from typing import Any

from .errors import BadOption, IllegalMove, UserError
from .game import COLORS, PASS, Game, Point, Setup, Turn
from .go.game import Go
from .othello.game import Othello
from .position import BLACK, NOBODY, WHITE, reward_for
from .rows.game import Gomoku, TicTacToe
from .score import Score

# The registry, in the order that menus list the games. Each is a module of this package and its class.
_CLASSES = ("go.game:Go", "othello.game:Othello", "rows.game:Gomoku", "rows.game:TicTacToe")
GAMES: dict[str, type[Game]] = {
    kind.name: kind for kind in (pkgutil.resolve_name(f"{__name__}.{each}") for each in _CLASSES)
}
DEFAULT_GAME = next(iter(GAMES))


def create(name: str, **options: Any) -> Game:
    """A new game by name. An option that is None keeps its default."""
    if not isinstance(name, str) or name not in GAMES:
        raise BadOption(f"the game must be one of {', '.join(GAMES)}, not {name!r}")
    game: Any = GAMES[name]
    given = {option: value for option, value in options.items() if value is not None}
    for option in given.keys() - game.option_names:
        raise BadOption(f"{game.title} has no {option} option")
    return game(**given)


__all__ = [
    "BLACK", "COLORS", "DEFAULT_GAME", "GAMES", "NOBODY", "PASS", "WHITE",
    "BadOption", "Game", "Go", "Gomoku", "IllegalMove", "Othello", "Point", "Score", "Setup", "TicTacToe",
    "Turn", "UserError", "create", "reward_for",
]  # fmt: skip
