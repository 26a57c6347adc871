"""Telling Gomoku from Go. SGF takes a record with no GM for Go, but many Gomoku programs write none."""

import re
from typing import NamedTuple

from ..games import BLACK, WHITE, Gomoku, UserError
from . import dialects
from .errors import BadRecord
from .node import Node

GOMOKU_SIZES = (15, 20)  # on which Go is hardly played
_GOMOKU_RULES = re.compile(r"(?i)renju|gomoku|free.?style|五子|连珠|連珠")
_GO_RESULT = re.compile(r"[BW]\+(?!1(?:\.0)?$)[0-9]")  # Gomoku programs count a win as 1


class Verdict(NamedTuple):
    game: str
    note: str | None = None  # for the user, when the record does not settle it


def which_game(root: Node) -> Verdict:
    """Go stays Go unless it cannot well be, as five in a row also comes up in Go by chance."""
    named = dialects.game_named_by(root)
    try:
        return _go_or_gomoku(root) if named == "go" and not _has_go_details(root) else Verdict(named)
    except UserError:  # whatever is wrong with it is reported when it is read
        return Verdict(named)


def _go_or_gomoku(root: Node) -> Verdict:
    unnamed, (width, height) = not root.line_of_text("GM"), dialects.board_size(root, "go")
    winner = _maker_of_five(root, width, height) if unnamed else None
    ruled = _GOMOKU_RULES.search(root.line_of_text("RU") or "")
    signs = {
        "its rules are Gomoku's": ruled,
        "its last move makes five in a row": winner,
        "its board is 15×15": width == height == 15,
    }
    sign = next((sign for sign, seen in signs.items() if seen), None)
    if sign is None:
        return Verdict("go")
    # A game of Go that is stopped so early is not won by a point, and its winner need not have moved last.
    won = winner and root.line_of_text("RE") in (f"{winner}+", f"{winner}+1", f"{winner}+1.0")
    usual = winner and width == height and width in GOMOKU_SIZES
    if unnamed and (won or usual or ruled):
        return Verdict(
            "gomoku", f"has no GM and {sign}, so it is read as Gomoku; if it is Go, give --game go"
        )
    return Verdict(
        "go",
        f"{'has no GM' if unnamed else 'has GM[1]'}, so it is read as Go, but {sign};"
        " if it is Gomoku, give --game gomoku",
    )


def _has_go_details(root: Node) -> bool:
    try:
        komi = dialects.komi(root)
    except BadRecord:
        return True
    result = root.line_of_text("RE") or ""
    return bool(
        komi or dialects.handicap(root) or dialects.rules_named_by(root, "go") or _GO_RESULT.match(result)
    )


def _maker_of_five(root: Node, width: int, height: int) -> str | None:
    """B or W, if the main line is a game of Gomoku that its last move wins."""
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
    game = Gomoku((width, height))
    for point, side in moves.items():
        if game.is_over():
            return None
        game.force(BLACK if side == "B" else WHITE, game.move_at(dialects.read_point(point, game)))
    return "BW"[game.history[-1].color] if game.winning_line() else None
