"""A path down the tree as rows of text, with as many of the moves beside it as there is room for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ...ai.mcts.snapshot import Child
from ...ai.teaching.positions import label
from ...ai.teaching.stepper import Hop
from ...ai.teaching.truth import OUTCOMES
from ..drawn import spread
from ..look import Look
from .charts import legend, value_and_bonus
from .words import plural, tally

LONGEST_NAME = 14
DEEPEST_INDENT = 6  # levels: deeper ones line up


class Level(NamedTuple):
    """The moves from one position of the path. The first is the path's."""

    mover: int
    options: Sequence[Child]
    hop: Hop | None = None  # if a simulation is on it


class Row(NamedTuple):
    depth: int
    stem: str
    child: Child | None  # None for the line that counts what is left out
    lit: bool = False
    text: str = ""


def short_name(sides: Sequence[str], mover: int, move: Any) -> str:
    """Such as `X b2` or `B E5`."""
    side = sides[mover][:1] if sides[0][:1] != sides[1][:1] else sides[mover]
    return f"{side} {label(move)}"


def tree_rows(
    look: Look,
    sides: Sequence[str],
    levels: Sequence[Level],
    size: tuple[int, int],
    *,
    root: str,
    focus: int = 0,
    truth: Mapping[Any, float] | None = None,
) -> list[Text]:
    """`root` is the count for the top row. The level in `focus` is first to get room for more moves."""
    width, height = size
    backed_up = bool(levels and levels[0].hop and levels[0].hop.after)
    rows = _layout(levels, height - 2, focus, 2 if width >= 44 else 1)
    names = [
        row.stem
        + (short_name(sides, levels[row.depth].mover, row.child.move)[:LONGEST_NAME] if row.child else "")
        for row in rows
    ]
    counts = [_count(row, levels[row.depth].hop) for row in rows]
    first = max(10 if width >= 44 else 8, *map(len, names), 0) + 1
    second = max(6, len(root) - first + 6, *map(len, counts))
    truths = 5 * (truth is not None and not backed_up)
    room = max(0, width - first - second - 7 - truths)
    top = max((row.child.score or 0 for row in rows if row.child), default=0)

    heading = look.text(("wins/visits".rjust(first + second), "muted"), " ")
    if not backed_up and rows:
        heading += legend(look) if room >= 13 else Text()
        heading = spread(heading, look.text((f"UCT{' true' * bool(truths)}", "muted")), width)
    lines = [heading, look.text(("Start ", "strong"), root.rjust(first + second - 6))]
    for row, name, count in zip(rows, names, counts, strict=True):
        if row.child is None:
            lines.append(look.text((row.stem, "faint"), (row.text, "muted")))
            continue
        role, level = "strong" if row.lit else "muted", levels[row.depth]
        line = look.text(
            (row.stem, "key" if row.lit else "faint"),
            (name[len(row.stem) :].ljust(first - len(row.stem)) + count.rjust(second) + " ", role),
        )
        if not backed_up:
            line += _terms(look, row, level.hop, top, room)
        elif row.lit:
            line += _credit(look, sides, level.hop, width - line.cell_len)
        if truth and truths and row.depth == 0:
            line = spread(line, look.text((OUTCOMES[truth[row.child.move]], "muted")), width)
        lines.append(line)
    return lines


def _layout(levels: Sequence[Level], room: int, focus: int, indent: int) -> list[Row]:
    """The path has first call on the room. If it is too long, the part around `focus` shows."""
    start = max(0, min(focus - room // 2, len(levels) - room))
    depths = range(start, min(len(levels), start + max(room, 0)))
    others = {
        depth: [each for each in levels[depth].options[1:] if each.score is not None] for depth in depths
    }
    wanted = {
        depth: len(others[depth]) + (len(levels[depth].options) - 1 > len(others[depth])) for depth in depths
    }
    extra, spare = dict.fromkeys(depths, 0), room - len(depths)
    turns = [depth for depth in (focus, focus, *depths) if depth in depths]
    while spare > 0 and any(extra[depth] < wanted[depth] for depth in depths):
        for depth in turns:
            if spare > 0 and extra[depth] < wanted[depth]:
                extra[depth], spare = extra[depth] + 1, spare - 1

    down, back, stem = [], [], ""
    for depth in depths:
        options, rest = levels[depth].options, []
        left_out = len(options) - 1 > min(extra[depth], len(others[depth]))
        shown = others[depth][: extra[depth] - left_out] if extra[depth] else []
        rest = [Row(depth, "", each) for each in shown]
        if left_out and extra[depth]:
            hidden = len(others[depth]) - len(shown)
            untried = len(options) - 1 - len(others[depth])
            counts = [f"{hidden} more"] * bool(hidden) + [f"{untried} untried"] * bool(untried)
            rest.append(Row(depth, "", None, text=", ".join(counts)))
        if options:
            down.append(Row(depth, stem + ("├" if rest else "└") + "▸", options[0], lit=True))
        back[:0] = [row._replace(stem=stem + ("└ " if row is rest[-1] else "├ ")) for row in rest]
        if depth - start < DEEPEST_INDENT:
            stem += ("│" if rest else " ").ljust(indent)
    return down + back


def _count(row: Row, hop: Hop | None) -> str:
    if row.child is None:
        return ""
    if row.lit and hop:
        return tally(*hop.before) + (f" → {tally(*hop.after)}" if hop.after else "")
    return tally((row.child.q or 0) * row.child.visits, row.child.visits)


def _terms(look: Look, row: Row, hop: Hop | None, top: float, room: int) -> Text:
    child = row.child
    assert child
    if row.lit and hop and hop.added:
        return look.text((" new ", "banner"))
    if child.proof:
        return look.text((f"proven {child.proof.outcome}", "muted"))
    if child.score is None:
        return look.text(("untried", "muted"))
    terms = value_and_bonus(look, child.value or 0, child.bonus or 0, top, room, row.lit)
    return terms + look.text((f" {child.score:5.2f}", "strong" if row.lit else "muted"))


def _credit(look: Look, sides: Sequence[str], hop: Hop | None, room: int) -> Text:
    if not hop or not hop.after:
        return Text()
    gain, side = round(hop.after.wins - hop.before.wins, 2), sides[hop.mover]
    long = {1: f"+1: {side} won", 0: f"+0: {side} lost", 0.5: "+0.5: a draw"}.get(
        gain, f"+{gain:g} for {side}"
    )
    return look.text((long if len(long) <= room else f"+{gain:g}", "good" if gain > 0.5 else "muted"))


def visits_text(before: int, after: int | None = None) -> str:
    return plural(before, "visit") if after is None else f"{before:,} → {plural(after, 'visit')}"
