"""The scores in PGN and transcripts, as the results that SGF writes."""

import re

from ..games import Game, Othello

SQUARES = 64
_POINTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "½-½": "0", "0.5-0.5": "0"}
_SGF_RESULT = re.compile(r"(?i)[BW]\+.*|0|draw|void")


def from_score(score: str, game: Game | None = None) -> str | None:
    """None unless the score tells how the game ended. `game` is where its moves lead, if that is known."""
    if _SGF_RESULT.fullmatch(score):
        return score
    score = re.sub(r"[-–:\s]+", "-", score.strip())
    if score in _POINTS:
        counted = game.outcome() if isinstance(game, Othello) else None
        return counted if counted and counted.startswith(_POINTS[score]) else _POINTS[score]
    if not isinstance(game, Othello | None):
        return None
    if re.fullmatch(r"[-+][0-9]{1,2}", score):
        return _with_lead(int(score))
    if found := re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", score):
        return _from_discs(int(found[1]), int(found[2]), game)
    return None


def _from_discs(black: int, white: int, game: Othello | None) -> str | None:
    if game and sorted(game.discs()) == sorted((black, white)):
        return game.outcome()  # which is None if the score only counts the discs of an unfinished game
    if not 0 < black + white <= SQUARES:
        return None
    lead = SQUARES - 2 * min(black, white)  # empty squares go to the winner
    return _with_lead(lead * ((black > white) - (black < white)))


def _with_lead(lead: int) -> str | None:
    if abs(lead) > SQUARES:
        return None
    return f"{'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "0"
