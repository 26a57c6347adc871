"""The top of a search tree as a Graphviz drawing, or as a game record with variations."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ...games import GAMES, Game, IllegalMove, Turn, UserError
from ...games.text import plural
from ...sgf import Node, Record
from ..mcts.snapshot import Child
from .lab import Lab
from .positions import after, label, sides_of, title_of

FILLS = ("fillcolor=gray15, fontcolor=white", "fillcolor=white")


@dataclass
class Branch:
    child: Child
    mover: int
    best: bool  # on the line that the search expects
    below: list["Branch"] = field(default_factory=list)  # most visited first


def top_of(lab: Lab, line: Sequence[Any] = (), size: int = 60, width: int = 5) -> list[Branch]:
    """The `size` most visited moves below `line`, with at most `width` from any one position."""
    if not isinstance(lab, Lab):
        raise UserError(f"give the Lab whose tree is to be exported, such as Lab(game), not {lab!r:.40}")
    lab.snapshot(line)  # which refuses a wrong line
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

    offer(list(line), top, True)
    for _ in range(size):
        if waiting:
            *_, branch, siblings, moves = heapq.heappop(waiting)
            siblings.append(branch)
            offer(moves, branch.below, branch.best)
    return top


def walk(branches: Sequence[Branch], parent: Branch | None = None) -> Iterator[tuple[Branch | None, Branch]]:
    """Each branch with its parent, parents first."""
    for branch in branches:
        yield parent, branch
        yield from walk(branch.below, branch)


def as_dot(lab: Lab, line: Sequence[Any] = ()) -> str:
    """Dark boxes are the first player's moves. Thicker arrows had more visits, and the best line is blue."""
    top, sides = top_of(lab, line), sides_of(lab.game)
    total = max(lab.snapshot(line).root_visits, 1)
    root = _quoted(" ".join(map(label, line)) or title_of(lab.game), f"{total:,} visits")
    lines = [
        'node [shape=box, style="rounded,filled", fontname=Helvetica]',
        f"n0 [label={root}, fillcolor=gray90]",
    ]
    numbers = {id(None): 0}
    for number, (parent, branch) in enumerate(walk(top), 1):
        numbers[id(branch)] = number
        text = _quoted(f"{sides[branch.mover]} {label(branch.child.move)}", *_facts(branch))
        colour = "dodgerblue3" if branch.best else "gray50"
        lines.append(f"n{number} [label={text}, {FILLS[branch.mover]}]")
        width = 1 + 7 * min(1, branch.child.visits / total)
        lines.append(f"n{numbers[id(parent)]} -> n{number} [penwidth={width:.1f}, color={colour}]")
    return "digraph search {\n" + "".join(f"  {each};\n" for each in lines) + "}\n"


def as_sgf(lab: Lab, line: Sequence[Any] = ()) -> str:
    """The game so far, and then the tree. Its main line is the best line."""
    top, game = top_of(lab, line), lab.game
    if not isinstance(game, Game) or game.name not in GAMES:
        raise UserError(f"SGF has no way to write {title_of(game)}; export the tree as DOT instead")
    game = after(game, line)
    record = Record.from_game(game)
    nodes: dict[int, Node] = {id(None): record.follow(game)}
    nodes[id(None)].comment = f"The search tree of {lab.spec.name}, after {lab.search.sims:,} simulations"
    for parent, branch in walk(top):
        node = nodes[id(branch)] = record.add_move(nodes[id(parent)], Turn(branch.mover, branch.child.move))
        node.comment = ", ".join(_facts(branch)) + f" for {game.sides[branch.mover]}"
        if branch.best:
            node.promote()
    return record.text()


def _facts(branch: Branch) -> list[str]:
    child = branch.child
    return [plural(child.visits, "visit"), str(child.proof) if child.proof else f"Q {child.q:.3f}"]


def _quoted(*lines: str) -> str:
    return '"' + r"\n".join(line.replace("\\", "\\\\").replace('"', r"\"") for line in lines) + '"'
