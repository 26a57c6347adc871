"""The stones on a board as a plain value, for the counting that Python does."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from .board import BORDER, EMPTY, Board


class Layout(NamedTuple):
    width: int
    height: int
    stones: bytes  # as in `Board.stones`

    @classmethod
    def of(cls, board: Board) -> "Layout":
        stones = bytes(board.stones)  # pyright: ignore[reportArgumentType]
        return cls(board.width, board.height, stones[: board.point_count()])

    def with_stone(self, point: int, stone: int) -> "Layout":
        """Nothing is captured."""
        return self._replace(stones=self.stones[:point] + bytes([stone]) + self.stones[point + 1 :])

    def holding(self, *kinds: int) -> set[int]:
        return {point for point, there in enumerate(self.stones) if there in kinds}

    def beside(self, points: Iterable[int]) -> set[int]:
        """Every point on the board that is next to one of these."""
        steps = (-self.width - 1, -1, 1, self.width + 1)
        return {point + step for point in points for step in steps if self.stones[point + step] != BORDER}

    def diagonals(self, point: int) -> set[int]:
        rows = (point - self.width - 1, point + self.width + 1)
        return {row + step for row in rows for step in (-1, 1) if self.stones[row + step] != BORDER}

    def liberties(self, points: Iterable[int]) -> set[int]:
        return {point for point in self.beside(points) if self.stones[point] == EMPTY}

    def spread(self, seeds: Iterable[int], through: Collection[int]) -> set[int]:
        """The seeds, and all of `through` that is connected to them."""
        found = set(seeds)
        edge = found
        while edge := {point for point in self.beside(edge) if point in through} - found:
            found |= edge
        return found

    def regions(self, points: Iterable[int]) -> Iterator[set[int]]:
        """The connected parts of a set of points."""
        left = set(points)
        while left:
            region = self.spread([left.pop()], left)
            left -= region
            yield region

    def group(self, stone: int) -> set[int]:
        """The stones that are solidly joined to this one."""
        found, edge = {stone}, {stone}
        while (
            edge := {point for point in self.beside(edge) if self.stones[point] == self.stones[stone]} - found
        ):
            found |= edge
        return found

    def groups_at(self, points: Iterable[int]) -> list[set[int]]:
        """The groups that have a stone on one of these points."""
        groups: list[set[int]] = []
        seen: set[int] = set()
        for point in sorted(points):
            if self.stones[point] != EMPTY and point not in seen:
                groups.append(self.group(point))
                seen |= groups[-1]
        return groups

    def unit(self, point: int) -> set[int]:
        """The stones that live or die with this one: those joined solidly or by an uncut diagonal."""
        friends, stride = self.holding(self.stones[point]), self.width + 1
        found: set[int] = set()
        linked = {point}
        while linked:
            found |= self.spread(linked, friends)
            linked = {
                stone + across + down
                for stone in found
                for across in (-1, 1)
                for down in (-stride, stride)
                if self.stones[stone + across] == self.stones[stone + down] == EMPTY
            } & friends - found
        return found
