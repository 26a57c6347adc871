"""The connections that filling the dame would force.

Players often pass with dame left. A point that would have to be filled when they are played, such as a
false eye, is no territory under Japanese rules.
"""

from .board import BLACK_STONE, BORDER, EMPTY, WHITE_STONE
from .layout import Layout
from .score import Division


def forced_connections(layout: Layout, division: Division) -> set[int]:
    """The points of either side's territory that it will have to fill."""
    black, white = division.living
    for stone in layout.holding(BLACK_STONE, WHITE_STONE) - black - white:
        layout = layout.with_stone(stone, EMPTY)
    # Beside the dame proper, the dead ends behind them.
    pockets = {point for point in division.neutral if layout.liberties([point]) <= division.dame}
    dame = (division.dame | pockets) - layout.liberties(division.seki & (black | white))
    return {
        point
        for stone, territory in zip((BLACK_STONE, WHITE_STONE), division.surrounded, strict=True)
        for point in _squeezed(layout, stone, dame).holding(stone) & territory - division.seki
    }


def _squeezed(layout: Layout, stone: int, dame: set[int]) -> Layout:
    """The board after the other side has taken all the dame that it can, and `stone` has answered."""
    enemy = stone ^ BORDER
    layout = _out_of_atari(layout, stone, layout.holding(stone))
    while dame := dame & layout.holding(EMPTY):
        # Where neither side can play yet, one of them has to connect and then will.
        takeable = [point for point in sorted(dame) if _is_safe(layout, point, enemy)]
        takeable = takeable or [point for point in sorted(dame) if not _is_safe(layout, point, stone)]
        if not takeable:
            break
        point = takeable[0]
        twins = [other for other in sorted(dame - {point}) if _joins_the_same(layout, stone, point, other)]
        layout = layout.with_stone(point, enemy)
        if twins:  # as in a bamboo joint
            layout = layout.with_stone(twins[0], stone)
        layout = _out_of_atari(layout, stone, layout.beside([point]))
    return layout


def _is_safe(layout: Layout, point: int, stone: int) -> bool:
    after = layout.with_stone(point, stone)
    return len(after.liberties(after.group(point))) > 1


def _joins_the_same(layout: Layout, stone: int, one: int, other: int) -> bool:
    def joined(point: int) -> set[int]:
        return {min(layout.group(each)) for each in layout.beside([point]) if layout.stones[each] == stone}

    return len(joined(one) & joined(other)) > 1


def _out_of_atari(layout: Layout, stone: int, points: set[int]) -> Layout:
    """Extend each of `stone`'s groups on these points for as long as it has one liberty."""
    for group in layout.groups_at(point for point in points if layout.stones[point] == stone):
        while len(liberties := layout.liberties(layout.group(min(group)))) == 1:
            layout = layout.with_stone(liberties.pop(), stone)
    return layout
