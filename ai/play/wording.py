"""Words that the screens and the commands share."""

from ...games import Game

COMPILING = "Compiling the engine (first run only)…"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def board_name(game: Game) -> str:
    """With its size, where that can vary."""
    return f"{game.title} {game.width}×{game.height}" if game.sizes else game.title
