"""A path down the tree as rows of text, with as many of the moves beside it as there is room for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ...ai.mcts.snapshot import Child
from ...ai.teaching.positions import label
from ...ai.teaching.stepper import Hop
from ...ai.teaching.truth import OUTCOMES
from ..drawn import justified
from ..look import Look, tally
from .charts import bar, legend, value_and_bonus

LONGEST_NAME = 14
DEEPEST_INDENT = 6  # levels: deeper ones line up
ROOMY = 44  # cells across


class Level(NamedTuple):
    """The moves from one position of the path. The first is the path's."""

    mover: int
    options: Sequence[Child]
    hop: Hop | None = None  # if a simulation is on it


class Path(NamedTuple):
    levels: Sequence[Level]
    root: str  # the count for the top row
    untried: int  # moves to mention beyond its end
    value_name: str
    truth: Mapping[Any, float] | None  # of the first level's moves


class Row(NamedTuple):
    depth: int
    stem: str
    child: Child | None  # None for a line that counts what is left out
    lit: bool = False
    text: str = ""


def short_name(sides: Sequence[str], mover: int, move: Any) -> str:
    """Such as `X b2` or `B E5`."""
    side = sides[mover][:1] if sides[0][:1] != sides[1][:1] else sides[mover]
    return f"{side} {label(move)}"[:LONGEST_NAME]


def tree_rows(
    look: Look, sides: Sequence[str], path: Path, focus: int, width: int, height: int
) -> list[Text]:
    """The bars show UCT during a simulation, and visits between them. The level in `focus` gets most room."""
    levels = path.levels
    first_hop = levels[0].hop if levels else None
    backed_up = bool(first_hop and first_hop.after)
    rows = _layout(path, height - 2, focus, 2 if width >= ROOMY else 1)
    moves = [(row, row.child, levels[row.depth]) for row in rows if row.child]
    names = {id(row): short_name(sides, level.mover, child.move) for row, child, level in moves}
    counts = {id(row): _count(child, level.hop if row.lit else None) for row, child, level in moves}
    left = max(
        [14, len(path.root) + 6, *(len(row.stem + names[id(row)] + counts[id(row)]) + 1 for row, *_ in moves)]
    )
    left = max(left, 19) if width >= ROOMY else left
    truth = None if backed_up else path.truth
    room = max(0, width - left - 7 - 5 * bool(truth))
    top = max(((child.score or 0) if first_hop else child.visits for _, child, _ in moves), default=0)

    heading = look.text(("wins/visits ".rjust(left + 1), "muted"))
    if moves and not backed_up:
        key = legend(look, path.value_name)
        heading += key if first_hop and room >= key.cell_len else Text()
        last = f"{'UCT' if first_hop else 'Q'}{' true' * bool(truth)}"
        heading = justified(heading, look.text((last, "muted")), width)
    lines = [heading if moves else Text(), look.text(("Start ", "strong"), path.root.rjust(left - 6))]
    for row in rows:
        line = look.text(
            (row.stem[:-2], "faint"), (row.stem[-2:], "key" if row.lit else "faint"), (row.text, "muted")
        )
        if child := row.child:
            name, hop = names[id(row)], levels[row.depth].hop
            count = counts[id(row)].rjust(left - len(row.stem + name))
            line += look.text((f"{name}{count} ", "strong" if row.lit else "muted"))
            if backed_up:
                line += _credit(look, sides, hop if row.lit else None, width - line.cell_len)
            else:
                line += _terms(look, child, row.lit, hop, top, room)
            if truth and row.depth == 0:
                line = justified(line, look.text((OUTCOMES[truth[child.move]], "muted")), width)
        lines.append(line)
    return lines


def _layout(path: Path, room: int, focus: int, indent: int) -> list[Row]:
    """The path has first call on the room. If it is too long, the part around `focus` shows."""
    levels = path.levels
    start = max(0, min(focus - room // 2, len(levels) - room))
    depths = range(start, min(len(levels), start + max(room, 0)))
    tail = bool(path.untried) and room > len(levels)
    shares = _share_out(
        {depth: _rows_wanted(levels[depth]) for depth in depths}, room - len(depths) - tail, focus
    )
    down, back, stem = [], [], ""
    for depth in depths:
        level = levels[depth]
        rest = _beside(level, depth, shares[depth])
        if level.options:
            down.append(Row(depth, stem + ("├▸" if rest else "└▸"), level.options[0], lit=True))
        back[:0] = [row._replace(stem=stem + ("└ " if row is rest[-1] else "├ ")) for row in rest]
        if depth - start < DEEPEST_INDENT:
            stem += ("│" if rest else " ").ljust(indent)
    return [*down, *[Row(0, stem + "└ ", None, text=f"{path.untried} untried")] * tail, *back]


def _others(level: Level) -> list[Child]:
    return [child for child in level.options[1:] if child.score is not None]


def _rows_wanted(level: Level) -> int:
    """One for each other move with a score, and one for all the rest."""
    return min(len(_others(level)) + 1, max(0, len(level.options) - 1))


def _share_out(wanted: dict[int, int], spare: int, focus: int) -> dict[int, int]:
    shares = dict.fromkeys(wanted, 0)
    turns = [depth for depth in (focus, focus, *wanted) if depth in wanted]
    while spare > 0 and shares != wanted:
        for depth in turns:
            if spare > 0 and shares[depth] < wanted[depth]:
                shares[depth], spare = shares[depth] + 1, spare - 1
    return shares


def _beside(level: Level, depth: int, room: int) -> list[Row]:
    others = _others(level)
    untried = len(level.options) - 1 - len(others)
    if not room or (room == len(others) and not untried):
        return [Row(depth, "", child) for child in others[:room]]
    shown = others[: room - 1]
    left_out = ((len(others) - len(shown), "more"), (untried, "untried"))
    text = ", ".join(f"{count} {word}" for count, word in left_out if count)
    return [*(Row(depth, "", child) for child in shown), Row(depth, "", None, text=text)]


def _count(child: Child, hop: Hop | None) -> str:
    if hop:
        return tally(*hop.before) + (f" → {tally(*hop.after)}" if hop.after else "")
    return tally((child.q or 0) * child.visits, child.visits)


def _terms(look: Look, child: Child, lit: bool, hop: Hop | None, top: float, room: int) -> Text:
    role = "strong" if lit else "muted"
    if lit and hop and hop.added:
        return look.text((" new ", "banner"))
    if child.proof:
        return look.text((f"proven {child.proof.outcome}", role))
    if child.score is None or not (hop or child.visits):
        return look.text(("untried", role))
    if hop is None:
        return look.text(
            (bar(child.visits / top, room), "best" if lit else "bar"), (f" {child.q:5.2f}", role)
        )
    terms = value_and_bonus(look, child.value or 0, child.bonus or 0, top, room, lit)
    return terms + look.text((f" {child.score:5.2f}", role))


def _credit(look: Look, sides: Sequence[str], hop: Hop | None, room: int) -> Text:
    if not hop or not hop.after:
        return Text()
    gain, side = round(hop.after.wins - hop.before.wins, 2), sides[hop.mover]
    why = {1: f": {side} won", 0: f": {side} lost", 0.5: ": a draw"}.get(gain, f" for {side}")
    text = f"+{gain:g}{why}"
    return look.text((text if len(text) <= room else f"+{gain:g}", "good" if gain > 0.5 else "muted"))
