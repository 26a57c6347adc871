"""What replay puts on the board and beside it for one node."""

import contextlib
from string import ascii_lowercase

from ...ai.review import Mistake, Review, is_suggestion, own_comment, review_comment
from ...games import Game, IllegalMove, Point
from ...games.text import printable
from ...sgf import Browser, Node, Record
from ..board import Mark

SHAPES = {"TR": "^", "SQ": "#", "CR": "o", "MA": "x", "M": "x"}
BETTER, PLAYED = Mark("+", tint=0.1), Mark("?")
EVENED = "This review's chances leave out the handicap. r reviews again."


def marks_for(browser: Browser, mistake: Mistake | None) -> dict[Point, Mark]:
    """The record's own marks, or else letters for the moves at a fork; and a mistake with its cure."""
    record, node, game = browser.record, browser.node, browser.cursor.game
    marks: dict[str, Mark] = {}
    with contextlib.suppress(IllegalMove):  # a mark off the board is not worth a message
        for name, shape in SHAPES.items():
            marks |= dict.fromkeys(record.points(node, name), Mark(shape))
        marks |= {move: Mark(printable(label)) for move, label in record.labels(node).items()}
        branches = browser.branches(node) if len(node.children) > 1 and not marks else ()
        for letter, branch in zip(ascii_lowercase, branches, strict=False):
            if turn := record.turn(branch):
                marks.setdefault(
                    turn.move, Mark(letter.upper() if branch is browser.next_of(node) else letter)
                )
    if mistake:
        marks |= {mistake.played: PLAYED, mistake.better: BETTER}
    return {point: mark for move, mark in marks.items() if (point := game.point_of(move))}


def notes_for(
    record: Record, node: Node, game: Game, mistake: Mistake | None, review: Review | None
) -> list[tuple[str, str]]:
    """Paragraphs and their roles."""
    notes = [(node.line_of_text("N") or "", "strong")]
    if node is record.root:
        details = (node.line_of_text(name) for name in ("GN", "EV", "RO", "DT", "PC"))
        notes += [(" · ".join(filter(None, details)), "muted"), (node.get("GC") or "", "plain")]
        if review and review.done:
            notes += [(f"Reviewed with {review.engine}.", "muted"), (review.tally(game.sides), "accent")]
    if review and review.evened:
        notes.append((EVENED, "accent"))
    if mistake:
        notes += [(mistake.describe(game.sides), "bad"), (f"Better: {' '.join(mistake.line)}", "good")]
    elif is_suggestion(node):
        notes.append((review_comment(node), "good"))
    notes.append((own_comment(node), "plain"))
    return [(text.strip(), role) for text, role in notes if text.strip()]
