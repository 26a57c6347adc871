"""Life and death at the end of a game: what the playouts find, corrected by reading where they are unsure."""

from collections.abc import Set
from functools import lru_cache

from .board import BLACK_STONE, BORDER, EMPTY, WHITE_STONE
from .layout import Layout
from .ownership import Ownership, estimate_ownership, within_reach
from .reading import CAPTURED, SURVIVES, UNKNOWN, Fight
from .score import DECIDED, divide

SURE = 0.8  # a group whose strength is further from zero needs no reading
MOST_READINGS = 24  # groups; with more in doubt, the game is far from its end


@lru_cache(maxsize=32)
def judge(layout: Layout) -> Ownership:
    found = estimate_ownership(layout)
    doubtful = [
        group
        for group in layout.groups_at(layout.holding(BLACK_STONE, WHITE_STONE))
        if abs(found.strength(group)) < SURE or layout.beside(group) & found.shared
    ]
    if len(doubtful) > MOST_READINGS:
        return found
    saved, lost = _read_out(found, doubtful)
    dead = _taken_off(layout, found.dead - saved, lost)
    shared = shared_points(layout, dead)
    division = divide(layout, dead, shared)
    certain = layout.spread(saved | lost & dead, layout.holding(EMPTY))
    return Ownership(
        layout, {**found.owners, **{point: division.owner(point) for point in certain}}, shared, dead
    )


def _read_out(found: Ownership, groups: list[set[int]]) -> tuple[set[int], set[int]]:
    """The stones that live though the attacker moves first, and those that die though their owner does."""
    layout, living = found.layout, _surely_alive(found)
    in_seki = set[int]().union(*layout.groups_at(layout.beside(found.shared)))
    saved, lost, too_hard = set[int](), set[int](), set[int]()
    for group in groups:
        stone = layout.stones[min(group)]
        if group <= too_hard or not (fight := Fight.of(layout, min(group), living)):
            continue
        # A strong group that can be captured is a sacrifice, unless it is the outer one of a seeming seki.
        encloses = group <= in_seki and layout.beside(group) & living - in_seki
        could_be_dead = found.strength(group) < DECIDED or encloses
        fate = fight.fate(first=stone ^ BORDER)
        if fate == SURVIVES:
            saved |= group
        elif fate == UNKNOWN:
            too_hard |= fight.inside & layout.holding(stone)
        elif could_be_dead and fight.fate(first=stone) == CAPTURED:
            lost |= group
    return saved, lost


def _surely_alive(found: Ownership) -> set[int]:
    stones = found.layout.holding(BLACK_STONE, WHITE_STONE)
    return {stone for stone in stones if found.strength({stone}) >= DECIDED} - found.dead


def _taken_off(layout: Layout, dead: frozenset[int], lost: set[int]) -> frozenset[int]:
    """`dead`, and those of `lost` whose removal leaves territory. Their captors come back to life."""

    def adding(stones: set[int]) -> frozenset[int]:
        captors = set[int]().union(*layout.groups_at(layout.beside(stones) - stones))
        return within_reach(layout, dead - captors | stones) if stones else dead

    # The stones that are lost inside a lost group are a sacrifice.
    outer = lost & within_reach(layout, dead | lost) - dead
    black, white = divide(layout, adding(outer), set()).surrounded
    return adding(outer & (black | white))


@lru_cache(maxsize=32)
def shared_points(layout: Layout, dead: frozenset[int]) -> frozenset[int]:
    """The empty points that neither side can afford to fill, once these stones are known to be dead."""
    found, division = estimate_ownership(layout), divide(layout, dead, set())
    living = layout.holding(BLACK_STONE, WHITE_STONE) - dead
    shaky = {stone for stone in living if found.strength({stone}) < SURE}
    candidates = layout.liberties(shaky) & division.dame - found.shared
    if len(candidates) > MOST_READINGS:
        return found.shared
    return found.shared | {
        point
        for point in candidates
        if all(
            _fate_of_move(layout, point, stone, living) == CAPTURED for stone in (BLACK_STONE, WHITE_STONE)
        )
    }


def spare_liberties(found: Ownership, stone: int) -> set[int]:
    """The liberties of a seki that one side can fill and still live, as when there are three."""
    living = found.layout.holding(BLACK_STONE, WHITE_STONE) - found.dead
    return {point for point in found.shared if _fate_of_move(found.layout, point, stone, living) == SURVIVES}


def _fate_of_move(layout: Layout, point: int, stone: int, living: Set[int]) -> int:
    """What becomes of a stone put on this point, if the other side then attacks it."""
    after = layout.with_stone(point, stone)
    enemies = after.groups_at(after.beside([point]) & after.holding(stone ^ BORDER))
    if not all(map(after.liberties, enemies)):
        return UNKNOWN
    if len(after.liberties(after.group(point))) <= 1:
        return CAPTURED
    fight = Fight.of(after, point, living)
    return fight.fate(first=stone ^ BORDER) if fight else UNKNOWN
