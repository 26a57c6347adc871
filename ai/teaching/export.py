"""The top of a search tree as a Graphviz drawing, or as a game record with variations."""

from collections.abc import Sequence
from typing import Any

from ...games import GAMES, Game, Turn, UserError
from ...games.text import plural
from ...sgf import Node, Record
from .lab import Lab
from .outline import Branch, top_of, walk
from .positions import after, label, sides_of, title_of

FILLS = ("fillcolor=gray15, fontcolor=white", "fillcolor=white")


def as_dot(lab: Lab, line: Sequence[Any] = ()) -> str:
    """Dark boxes are the first player's moves. Thicker arrows had more visits, and the best line is blue."""
    _check_lab(lab)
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
    _check_lab(lab)
    game = lab.game
    if not isinstance(game, Game) or game.name not in GAMES:
        raise UserError(f"SGF has no way to write {title_of(game)}; export the tree as DOT instead")
    top, game = top_of(lab, line), after(game, line)
    record = Record.from_game(game)
    nodes: dict[int, Node] = {id(None): record.follow(game)}
    nodes[id(None)].comment = f"The search tree of {lab.spec.name}, after {lab.search.sims:,} simulations"
    for parent, branch in walk(top):
        node = nodes[id(branch)] = record.add_move(nodes[id(parent)], Turn(branch.mover, branch.child.move))
        node.comment = ", ".join(_facts(branch)) + f" for {game.sides[branch.mover]}"
        if branch.best:
            node.promote()
    return record.text()


def _check_lab(lab: object) -> None:
    if not isinstance(lab, Lab):
        raise UserError(f"give the Lab whose tree is to be exported, such as Lab(game), not {lab!r:.40}")


def _facts(branch: Branch) -> list[str]:
    child = branch.child
    return [plural(child.visits, "visit"), str(child.proof) if child.proof else f"Q {child.q:.3f}"]


def _quoted(*lines: str) -> str:
    return '"' + r"\n".join(line.replace("\\", "\\\\").replace('"', r"\"") for line in lines) + '"'
