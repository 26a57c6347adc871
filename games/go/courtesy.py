"""When to pass, and which moves only drag a game out."""

from typing import TYPE_CHECKING

from ..game import PASS
from ..position import BLACK, PASS_CODE
from .board import BLACK_STONE, EMPTY, WHITE_STONE
from .layout import Layout
from .score import Division, divide
from .survey import Survey, find_dead, referee_for, survey

if TYPE_CHECKING:
    from .game import Go

OPENING = 1 / 6  # with less of the board covered, nothing is settled
GLANCE = 16  # playouts, enough to see that the end is still far
FAR_FROM_THE_END = 0.3  # of the board undecided

# How strongly the playouts must agree with the count on a point's owner.
LIKELY = 0.4  # to pass at all
SURE = 0.75  # to rule out playing there

PATIENCE = 8  # passes in a row by an opponent, after which a clear win is taken as it stands
CLEAR_LEAD = 0.15  # of the board


def pointless_codes(game: "Go", favourite: int) -> set[int]:
    """See `Game.pointless_moves`."""
    layout, passes = Layout.of(game.position), _passes_by_opponent(game)
    if passes >= PATIENCE and _is_clearly_won(game, layout):
        return layout.holding(EMPTY)
    if not passes and _needs_no_closer_look(game, layout, favourite):
        return {PASS_CODE}

    found, dead = survey(layout), find_dead(layout)
    division = divide(layout, dead, found.shared)
    agreement = _agreement(division, found)
    gaps = division.neutral - found.shared
    if passes and game.rules == "japanese":
        gaps -= division.dame  # worth nothing
    unsettled = gaps | {point for point, level in agreement.items() if level < LIKELY}
    if game.position.dead_stones_stay:
        unsettled |= dead & division.surrounded[game.to_move]
    doubtful = {point for point, level in agreement.items() if level < SURE}

    if _moves_bearing_on(game, layout, unsettled):
        # A ko threat may be anywhere.
        useful = (
            layout.holding(EMPTY)
            if game.position.ko
            else _moves_bearing_on(game, layout, unsettled | doubtful)
        )
        return layout.holding(EMPTY) - useful | {PASS_CODE}
    return layout.holding(EMPTY) - (set() if passes else _moves_bearing_on(game, layout, doubtful))


def _passes_by_opponent(game: "Go") -> int:
    """How many of its latest turns were passes, up to PATIENCE."""
    moves = [turn.move for turn in game.history[: -2 * PATIENCE - 1 : -1] if turn.color != game.to_move]
    return next((count for count, move in enumerate(moves) if move != PASS), len(moves))


def _is_clearly_won(game: "Go", layout: Layout) -> bool:
    side, owners = 1 if game.to_move == BLACK else -1, survey(layout).ownership
    expected = sum(owners.values()) - game.position.komi
    return side * game.margin() > 0 and side * expected > CLEAR_LEAD * len(owners)


def _needs_no_closer_look(game: "Go", layout: Layout, favourite: int) -> bool:
    """Whether it is plain, at little cost, that the game goes on and that only a pass is out of place."""
    if favourite == PASS_CODE:
        return False
    if game.position.empty_count > (1 - OPENING) * game.width * game.height:
        return True
    glance = survey(layout, GLANCE)
    contested = abs(glance.ownership[favourite]) < LIKELY and favourite not in glance.shared
    return contested or glance.undecided > FAR_FROM_THE_END


def _agreement(division: Division, found: Survey) -> dict[int, float]:
    """For each point that the count gives to someone, its ownership from that side's point of view."""
    return {
        point: side * found.ownership[point]
        for side, stones, territory in zip((1, -1), division.living, division.surrounded, strict=True)
        for point in stones | territory
    }


def _moves_bearing_on(game: "Go", layout: Layout, points: set[int]) -> set[int]:
    """The sound moves on these points and the liberties of these stones, or else those that prepare one."""
    referee = referee_for(layout)
    referee.to_move = game.to_move
    friends = layout.holding(game.to_move + 1)
    direct = points & layout.holding(EMPTY) | layout.liberties(
        points & layout.holding(BLACK_STONE, WHITE_STONE)
    )
    unsound = {point for point in direct if not referee.is_sound(point)}
    approaches = layout.liberties(layout.spread(layout.beside(unsound) & friends, friends))
    candidates = (direct - unsound) or {point for point in approaches if referee.is_sound(point)}
    return {point for point in candidates if game.position.is_legal(point)}
