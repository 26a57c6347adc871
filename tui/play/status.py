"""The words of the line under the board."""

from collections.abc import Sequence

from ...games import PASS, Game
from ...games.text import printable
from ..look import Part
from ..session.session import Phase, Session


def status_parts(session: Session, message: tuple[str, str], activity: str, over_hint: str) -> Sequence[Part]:
    """A failed save comes before all else. `activity` is what an engine is doing, if anything."""
    game, ending, said = session.game, session.ending, [message] if message[0] else []
    result = (
        [(f" {printable(ending._replace(reason='').describe(game.sides))} ", "banner"), (" ", "plain")]
        if ending
        else []
    )
    if session.save_error:
        alarm = [(" NOT SAVED ", "alarm"), (" s", "key"), (" saves elsewhere ", "muted")]
        return [*alarm, *result, *(said or [(printable(session.save_error), "bad")])]
    if session.score and session.score.gaps and not said:
        offer = [(f"{session.score.open_border}; ", "bad"), ("g", "key"), (" plays on", "plain")]
        return [*([(" Unfinished ", "alarm"), (" ", "plain")] if session.in_doubt else result), *offer]
    if ending and session.phase is Phase.OVER:
        return result + (
            said or [(printable(ending.reason), "bad") if ending.reason else (over_hint, "muted")]
        )
    if said:
        return said
    turn = "Your move" if len(session.people) == 1 else f"{game.sides[game.to_move]} to move"
    turn = turn + ". " * bool(activity) if session.phase is Phase.PERSON else ""
    return [_last_move(game), (turn, "plain"), (activity, "accent")]


def _last_move(game: Game) -> Part:
    if not game.history:
        return ("", "plain")
    color, move = game.history[-1]
    if move == PASS:
        return (f"{game.sides[color]} {'passed' if game.may_pass else 'had no move'}. ", "key")
    return (f"{game.sides[color]} played {move}. ", "muted")
