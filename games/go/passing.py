"""When to pass, and which moves only drag a game out."""

from typing import TYPE_CHECKING

from ..game import PASS
from ..position import BLACK, PASS_CODE, WHITE, lead_for
from .board import EMPTY
from .layout import Layout
from .life_and_death import judge, spare_liberties
from .ownership import Ownership, estimate_ownership
from .playout import LifeAndDeathPlayout
from .score import Division, divide

if TYPE_CHECKING:
    from .game import Go

OPENING = 1 / 5  # with less of the board covered, nothing is settled
GLANCE = 16  # playouts, enough to clear most moves without a full estimate
FAR_FROM_THE_END = 0.15  # of the board undecided

# How strongly the playouts must agree with the count on a point's owner.
LIKELY = 0.4  # to pass at all
SURE = 0.75  # to rule out playing there

PATIENCE = 15  # passes in a row by an opponent, after which a clear win is taken as it stands
CLEAR_LEAD = 0.15  # of the board


def pointless_codes(game: "Go", favourite: int) -> set[int]:
    """See `Game.pointless_moves`."""
    layout, passes = Layout.of(game.position), _passes_by_opponent(game)
    if passes >= PATIENCE and _leads_clearly(game, judge(layout)):
        return layout.holding(EMPTY)
    if not passes and favourite != PASS_CODE and not _is_worth_a_look(game, layout, favourite):
        return set()
    found = judge(layout)
    if game.rule_set.by_area:
        found = found._replace(shared=found.shared - spare_liberties(found, game.to_move + 1))
    return _pointless(game, found, passes > 0, costly_codes(game))


def _is_worth_a_look(game: "Go", layout: Layout, move: int) -> bool:
    """Whether a few playouts suggest that a move may be pointless, or may cost a point of territory."""
    if game.position.empty_count > (1 - OPENING) * game.width * game.height:
        return False
    glance = estimate_ownership(layout, GLANCE)
    if not game.rule_set.by_area:
        black, white = divide(layout, glance.dead, glance.shared).surrounded
        if move in black | white:
            return True
    return glance.undecided <= FAR_FROM_THE_END and move in _pointless(game, glance, False, set())


def costly_codes(game: "Go") -> set[int]:
    """All the territory, where each stone played costs a point and the mover has none to spare or to gain."""
    if game.rule_set.by_area:
        return set()
    score = game.score()
    if not 0 <= lead_for(game.to_move, score.margin) <= 1 or score.at_stake[game.to_move]:
        return set()
    return set(map(game.encode, score.territory[BLACK] | score.territory[WHITE]))


def _pointless(game: "Go", found: Ownership, answering_pass: bool, costly: set[int]) -> set[int]:
    layout = found.layout
    empty, division = layout.holding(EMPTY), divide(layout, found.dead, found.shared)
    gaps, agreement = division.neutral - found.shared, _agreement(division, found)
    if answering_pass and not game.rule_set.by_area and not game.score().must_fill:
        # Dame that force nothing are worth nothing, and each move made only to be surer costs a point.
        gaps -= division.dame
        if not gaps and found.undecided <= FAR_FROM_THE_END and lead_for(game.to_move, game.margin()) > 0:
            return empty
    unsettled = gaps | _to_capture(game, found) | {point for point in agreement if agreement[point] < LIKELY}
    doubtful = set() if answering_pass else {point for point in agreement if agreement[point] < SURE}

    needed = _moves_bearing_on(game, layout, unsettled) - costly
    if needed and not answering_pass and (game.position.ko or found.undecided > FAR_FROM_THE_END):
        return {PASS_CODE} | costly  # a threat may be needed anywhere
    useful = needed | _moves_bearing_on(game, layout, doubtful) - costly
    return empty - useful | ({PASS_CODE} if needed else set())


def _passes_by_opponent(game: "Go") -> int:
    """How many of its latest turns were passes, up to PATIENCE."""
    moves = [turn.move for turn in game.history[: -2 * PATIENCE - 1 : -1] if turn.color != game.to_move]
    return next((count for count, move in enumerate(moves) if move != PASS), len(moves))


def _leads_clearly(game: "Go", found: Ownership) -> bool:
    """Whether the player to move wins the count, and is expected to be far ahead after playing on."""
    expected = lead_for(game.to_move, sum(found.owners.values()) - game.position.komi)
    wins = lead_for(game.to_move, game.margin()) > 0 and not _to_capture(game, found)
    return wins and expected > CLEAR_LEAD * game.width * game.height


def _to_capture(game: "Go", found: Ownership) -> set[int]:
    """The opponent's dead stones, where the rules would count them as alive."""
    if not game.position.dead_stones_stay:
        return set()
    return {point for point in found.dead if game.position.stones[point] != game.to_move + 1}


def _agreement(division: Division, found: Ownership) -> dict[int, float]:
    """For each point that the count gives to someone, its ownership from that side's point of view."""
    return {
        point: side * found.owners[point]
        for side, stones, territory in zip((1, -1), division.living, division.surrounded, strict=True)
        for point in stones | territory
    }


def _moves_bearing_on(game: "Go", layout: Layout, points: set[int]) -> set[int]:
    """The sound moves on these points and the liberties of these stones, or else those that prepare one."""
    board = LifeAndDeathPlayout()
    board.copy_from(game.position)

    def sound(candidates: set[int]) -> set[int]:
        return {point for point in candidates if board.is_sound(point) and board.is_legal(point)}

    empty, friends = layout.holding(EMPTY), layout.holding(game.to_move + 1)
    direct = points & empty | layout.liberties(points - empty)
    return sound(direct) or sound(layout.liberties(layout.spread(layout.beside(direct) & friends, friends)))
