"""When to pass, and which moves only drag a game out."""

from typing import TYPE_CHECKING

from ..game import PASS
from ..position import BLACK, PASS_CODE
from .board import EMPTY
from .layout import Layout
from .referee import Referee
from .score import Division, divide
from .survey import Survey, survey

if TYPE_CHECKING:
    from .game import Go

OPENING = 1 / 5  # with less of the board covered, nothing is settled
GLANCE = 16  # playouts, enough to clear most moves without a full survey
FAR_FROM_THE_END = 0.15  # of the board undecided

# How strongly the playouts must agree with the count on a point's owner.
LIKELY = 0.4  # to pass at all
SURE = 0.75  # to rule out playing there

PATIENCE = 15  # passes in a row by an opponent, after which a clear win is taken as it stands
CLEAR_LEAD = 0.15  # of the board


def pointless_codes(game: "Go", favourite: int) -> set[int]:
    """See `Game.pointless_moves`."""
    layout, passes = Layout.of(game.position), _passes_by_opponent(game)
    if passes >= PATIENCE and _is_won(game, survey(layout), by=CLEAR_LEAD * game.width * game.height):
        return layout.holding(EMPTY)
    if not passes and favourite != PASS_CODE:
        if game.position.empty_count > (1 - OPENING) * game.width * game.height:
            return set()
        glance = survey(layout, GLANCE)
        if glance.undecided > FAR_FROM_THE_END or favourite not in _pointless(game, glance, False):
            return set()
    return _pointless(game, survey(layout), passes > 0)


def _pointless(game: "Go", found: Survey, answering_pass: bool) -> set[int]:
    layout = found.layout
    empty, division = layout.holding(EMPTY), divide(layout, found.dead, found.shared)
    gaps, agreement = division.neutral - found.shared, _agreement(division, found)
    if answering_pass and game.rules == "japanese":
        # Dame are worth nothing here, and each move made only to be surer costs a point.
        gaps -= division.dame
        if not gaps and found.undecided <= FAR_FROM_THE_END and _is_won(game, found, by=0):
            return empty
    unsettled = gaps | _to_capture(game, found) | {point for point in agreement if agreement[point] < LIKELY}
    doubtful = set() if answering_pass else {point for point in agreement if agreement[point] < SURE}

    needed = _moves_bearing_on(game, layout, unsettled)
    if needed and not answering_pass and (game.position.ko or found.undecided > FAR_FROM_THE_END):
        return {PASS_CODE}  # a threat may be needed anywhere
    return empty - needed - _moves_bearing_on(game, layout, doubtful) | ({PASS_CODE} if needed else set())


def _passes_by_opponent(game: "Go") -> int:
    """How many of its latest turns were passes, up to PATIENCE."""
    moves = [turn.move for turn in game.history[: -2 * PATIENCE - 1 : -1] if turn.color != game.to_move]
    return next((count for count, move in enumerate(moves) if move != PASS), len(moves))


def _is_won(game: "Go", found: Survey, by: float) -> bool:
    """Whether the player to move wins the count, and is expected to lead by this much after playing on."""
    side = 1 if game.to_move == BLACK else -1
    expected = side * (sum(found.ownership.values()) - game.position.komi)
    return expected > by and side * game.margin() > 0 and not _to_capture(game, found)


def _to_capture(game: "Go", found: Survey) -> set[int]:
    """The opponent's dead stones, where the rules would count them as alive."""
    if not game.position.dead_stones_stay:
        return set()
    return {point for point in found.dead if game.position.stones[point] != game.to_move + 1}


def _agreement(division: Division, found: Survey) -> dict[int, float]:
    """For each point that the count gives to someone, its ownership from that side's point of view."""
    return {
        point: side * found.ownership[point]
        for side, stones, territory in zip((1, -1), division.living, division.surrounded, strict=True)
        for point in stones | territory
    }


def _moves_bearing_on(game: "Go", layout: Layout, points: set[int]) -> set[int]:
    """The sound moves on these points and the liberties of these stones, or else those that prepare one."""
    referee = Referee()
    referee.copy_from(game.position)

    def sound(candidates: set[int]) -> set[int]:
        return {point for point in candidates if referee.is_sound(point) and referee.is_legal(point)}

    empty, friends = layout.holding(EMPTY), layout.holding(game.to_move + 1)
    direct = points & empty | layout.liberties(points - empty)
    return sound(direct) or sound(layout.liberties(layout.spread(layout.beside(direct) & friends, friends)))
