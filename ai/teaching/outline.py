"""The top of a search tree: its most visited moves, as a small tree of their own."""

import contextlib
import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ...games import IllegalMove
from ..mcts.settings import check_line
from ..mcts.snapshot import Child
from .lab import Lab


@dataclass
class Branch:
    child: Child
    mover: int
    best: bool  # on the line that the search expects
    below: list["Branch"] = field(default_factory=list)  # most visited first


def top_of(lab: Lab, line: Sequence[Any] = (), size: int = 60, width: int = 5) -> list[Branch]:
    """The `size` most visited moves below `line`, with at most `width` from any one position."""
    top: list[Branch] = []
    waiting: list[tuple[int, int, Branch, list[Branch], list[Any]]] = []
    order = count()

    def offer(moves: list[Any], siblings: list[Branch], on_best: bool) -> None:
        try:
            there = lab.snapshot(moves)
        except IllegalMove:  # superko, on this way to a shared node
            return
        for rank, child in enumerate(there.children):
            chosen = child.move == there.move
            if child.visits and (rank < width or chosen):
                branch = Branch(child, there.to_move, on_best and chosen)
                heapq.heappush(waiting, (-child.visits, next(order), branch, siblings, [*moves, child.move]))

    offer(check_line(line), top, True)
    for _ in range(size):
        if waiting:
            *_, branch, siblings, moves = heapq.heappop(waiting)
            siblings.append(branch)
            offer(moves, branch.below, branch.best)
    return top


def best_line(lab: Lab) -> list[tuple[int, list[Child]]]:
    """For each position on the line that the search expects: its mover, and its moves with that one first."""
    root = lab.snapshot()
    line, levels = root.pv if root.root_visits else [], []
    with contextlib.suppress(IllegalMove):
        for depth, move in enumerate(line):
            there = lab.snapshot(line[:depth])
            levels.append((there.to_move, sorted(there.children, key=lambda child: child.move != move)))
    return levels


def walk(branches: Sequence[Branch], parent: Branch | None = None) -> Iterator[tuple[Branch | None, Branch]]:
    """Each branch with its parent, parents first."""
    for branch in branches:
        yield parent, branch
        yield from walk(branch.below, branch)
