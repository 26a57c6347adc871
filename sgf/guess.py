"""Which game a record holds. SGF takes one with no GM for game 1, but programs for others omit it too."""

import contextlib
import re
from typing import NamedTuple

from ..games import BLACK, GAMES, WHITE, Game, UserError, create
from ..games.dialect import Signs
from . import dialects
from .dialects import UNNAMED
from .errors import BadRecord
from .node import Node

_COUNTED = re.compile(r"[BW]\+(?!1(?:\.0)?$)[0-9]")  # programs for games with no count score a win as 1


class Verdict(NamedTuple):
    game: str
    note: str | None = None  # for the user, when the record does not settle it


def which_game(root: Node) -> Verdict:
    """Game 1 stands unless it cannot well be, as another game's winning line also comes up by chance."""
    named = dialects.game_named_by(root)
    with contextlib.suppress(UserError):  # whatever is wrong with it is reported when it is read
        if named == UNNAMED.name and not _has_details(root):
            for kind in GAMES.values():
                if kind.dialect.signs and (verdict := _weigh(root, kind, kind.dialect.signs)):
                    return verdict
    return Verdict(named)


def _weigh(root: Node, other: type[Game], signs: Signs) -> Verdict | None:
    """None if nothing points to the other game."""
    unnamed, (width, height) = not root.line_of_text("GM"), dialects.board_size(root, UNNAMED.name)
    winner = _winner(root, other, width, height) if unnamed else None
    ruled = re.search(signs.rules, root.line_of_text("RU") or "")
    seen = {
        f"its rules are {other.title}'s": ruled,
        f"its last move makes {signs.win}": winner,
        f"its board is {width}×{height}": width == height == dialects.start_of(other.name).size,
    }
    if not (sign := next(filter(seen.get, seen), None)):
        return None
    # A counted game that is stopped so early is not won by a point, and its winner need not have moved last.
    won = winner and root.line_of_text("RE") in (f"{winner}+", f"{winner}+1", f"{winner}+1.0")
    usual = winner and width == height and width in signs.sizes
    if unnamed and (won or usual or ruled):
        taken, rival, why = other, UNNAMED, f"has no GM and {sign}, so it is read as {other.title}"
    else:
        why = f"{'has no GM' if unnamed else 'has GM[1]'}, so it is read as {UNNAMED.title}, but {sign}"
        taken, rival = UNNAMED, other
    return Verdict(taken.name, f"{why}; if it is {rival.title}, give --game {rival.name}")


def _has_details(root: Node) -> bool:
    """Whether it has any that only game 1 would have."""
    try:
        komi = dialects.komi(root)
    except BadRecord:
        return True
    rules = dialects.rules_named_by(root, UNNAMED.name)
    return bool(komi or dialects.handicap(root) or rules or _COUNTED.match(root.line_of_text("RE") or ""))


def _winner(root: Node, kind: type[Game], width: int, height: int) -> str | None:
    """B or W, if the main line is a game of this kind that its last move wins."""
    moves: dict[str, str] = {}
    for node in root.onward():
        if not node.properties.keys().isdisjoint(("AB", "AW", "AE", "TB", "TW")):
            return None
        if node.is_move:
            side = "BW"[len(moves) % 2]
            point = node.get(side)
            if not point or point in moves:
                return None
            moves[point] = side
    game = create(kind.name, size=(width, height))
    for point, side in moves.items():
        if game.is_over():
            return None
        game.force(BLACK if side == "B" else WHITE, game.move_at(dialects.read_point(point, game)))
    return "BW"[game.history[-1].color] if game.winning_line() else None
