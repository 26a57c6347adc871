"""Words that the screens and the commands share."""

from ...games import Game, Score

COMPILING = "Compiling the engine (first run only)…"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def open_border(score: Score) -> str:
    gaps = sorted(score.gaps)
    return f"The border is open at {' '.join(gaps[:3])}{'…' * (len(gaps) > 3)}"


def board_name(game: Game) -> str:
    """With its size, where that can vary."""
    return f"{game.title} {game.width}×{game.height}" if game.sizes else game.title
