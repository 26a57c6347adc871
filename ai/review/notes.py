"""Keeps a review in its record, as comments and variations that any editor shows.

Private properties let us read it back, and take out exactly what was added and nothing of the user's:

    MPREVIEW[2][engine]              on the root: this format's version, and the engine
    MPCHANCE[0.563]                  Black's chances after the node
    MPLEAD[-3.5]                     Black's lead there, if the engine gives one
    MPMISS[0.31][0.58][E5 C4][4.2]   the mover's chances after this move and the better one, its line, and
                                     with a lead, the points lost
    MPTEXT[...]                      the words that were added to the comment
    MPADDED[BM]                      the standard properties that were added; B or W means the whole node
"""

import contextlib
import copy
import math
from pathlib import Path

from ...games import IllegalMove, Turn
from ...games.text import MOST_POINTS, lead_text
from ...sgf import BadRecord, Collection, Node, Record, read
from .findings import Mistake, Review

VERSION = 2  # in 1, every engine but uct took a handicap game for an even one
_PRIVATE = ("MPREVIEW", "MPCHANCE", "MPLEAD", "MPMISS", "MPTEXT", "MPADDED")


def own_comment(node: Node) -> str:
    """The comment without the review's words."""
    comment, added = node.comment, node.get("MPTEXT")
    if not added or added not in comment:
        return comment
    before, _, after = comment.rpartition(added)
    return before.removesuffix("\n\n") + after if before else after.lstrip()


def review_comment(node: Node) -> str:
    added = node.get("MPTEXT") or ""
    return added if added in node.comment else ""


def set_own_comment(node: Node, text: str) -> None:
    node.comment = "\n\n".join(filter(None, (text, review_comment(node))))


def is_suggestion(node: Node) -> bool:
    """Whether the review added this move."""
    return any(name in ("B", "W") for name in node.values("MPADDED"))


def store(record: Record, review: Review) -> None:
    """Write the review into the record's main line, in place of any earlier one."""
    clear(record)
    sides, nodes = record.new_game().sides, _reviewed_nodes(record)
    mistakes = {mistake.number: mistake for mistake in review.mistakes}
    record.root.set("MPREVIEW", VERSION, review.engine)
    for number, (node, chances) in enumerate(zip(nodes, review.chances, strict=False)):
        if chances is None:
            continue
        node.set("MPCHANCE", chances)
        node.set("MPLEAD", lead := review.leads.get(number))
        margin = "" if lead is None else f", {lead_text(lead)}"
        lines = [f"Review: {sides[0]} {chances:.0%}, {sides[1]} {1 - chances:.0%}{margin}."]
        if number == 0:
            lines += _summary(review, sides)
        if mistake := mistakes.get(number):
            lines += [mistake.describe(sides), f"Better: {' '.join(mistake.line)}"]
            _mark(record, node, mistake, sides)
        _add_words(node, "\n".join(lines))


def clear(record: Record) -> None:
    """Take a review out. A suggested move stays if the user has built on it."""
    main_line = set(record.main_line())
    for node in reversed(list(record.root.walk())):  # children first
        if "MPTEXT" in node:
            node.comment = own_comment(node)
        suggested = is_suggestion(node)
        for name in (*_PRIVATE, *({"BM"} & set(node.values("MPADDED")))):
            node.set(name)
        if suggested and len(node.properties) == 1 and not node.children and node not in main_line:
            node.detach()
        elif suggested and node not in main_line:
            node.set("MPADDED", "B" if "B" in node else "W")


def holds_same_games(path: Path, collection: Collection) -> bool:
    """Whether the file is these games and nothing more, leaving aside any review in either."""
    try:
        other = read(path, collection.game)
        return not other.guessed_encoding and _unreviewed(other) == _unreviewed(collection)
    except (BadRecord, OSError):
        return False


def _unreviewed(collection: Collection) -> list[str]:
    texts = []
    for record in map(copy.deepcopy, collection):
        clear(record)
        texts.append(record.text())
    return texts


def stored(record: Record) -> Review | None:
    """The review that the record holds. Moves added since then have no chances."""
    if "MPREVIEW" not in record.root:
        return None
    nodes = _reviewed_nodes(record)
    chances = [_chances(node.get("MPCHANCE") or "") for node in nodes]
    leads = {number: _number(node.get("MPLEAD") or "") for number, node in enumerate(nodes)}
    known = {number: lead for number, lead in leads.items() if lead is not None}
    mistakes = (_mistake(record, node, number) for number, node in enumerate(nodes) if "MPMISS" in node)
    version, engine = record.root.get("MPREVIEW"), record.root.values("MPREVIEW")[-1]
    evened = version == "1" and record.new_game().handicap > 1 and not engine.startswith("uct")
    return Review(engine, len(nodes) - 1, chances, list(filter(None, mistakes)), evened, known)


def _reviewed_nodes(record: Record) -> list[Node]:
    return [node for node in record.main_line() if node.is_move or node is record.root]


def _summary(review: Review, sides: tuple[str, str]) -> list[str]:
    worst = [
        f"Move {each.number}, {sides[each.color]} {each.played}: {each.cost}, better {each.better}"
        for each in review.worst_first()[:5]
    ]
    return [f"Reviewed by mctsplay with {review.engine}.", *(worst or ["It found no mistake."])]


def _mark(record: Record, node: Node, mistake: Mistake, sides: tuple[str, str]) -> None:
    node.set("MPMISS", mistake.played_chances, mistake.better_chances, " ".join(mistake.line), mistake.points)
    if not any(name in node for name in ("BM", "DO", "IT", "TE")):  # SGF allows one of these
        node.set("BM", 2 if mistake.kind == "blunder" else 1)
        node.set("MPADDED", "BM")
    parent = node.parent or node
    for index, move in enumerate(mistake.line):
        turn = Turn((mistake.color + index) % 2, move)
        known = record.find_move(parent, turn)
        parent = known or record.add_move(parent, turn)
        if known is None:
            parent.set("MPADDED", "BW"[turn.color])
        if index == 0:
            chances = f"{sides[mistake.color]} {mistake.better_chances:.0%}"
            _add_words(parent, f"Review: better than {mistake.played}. It gives {chances}.")


def _add_words(node: Node, words: str) -> None:
    node.comment = "\n\n".join(filter(None, (node.comment, words)))
    node.set("MPTEXT", words)


def _chances(text: str) -> float | None:
    value = _number(text)
    return value if value is not None and 0 <= value <= 1 else None


def _number(text: str) -> float | None:
    value = math.nan
    with contextlib.suppress(ValueError):
        value = float(text)
    return value if abs(value) <= MOST_POINTS else None


def _mistake(record: Record, node: Node, number: int) -> Mistake | None:
    """None if the property has been damaged."""
    played, better, line, points, *_ = [*node.values("MPMISS"), "", "", ""]
    played_chances, better_chances, game = _chances(played), _chances(better), record.new_game()
    with contextlib.suppress(IllegalMove):
        turn, moves = record.turn(node), tuple(game.decode(game.encode(move)) for move in line.split())
        if turn and moves and played_chances is not None and better_chances is not None:
            return Mistake(
                number, turn.color, turn.move, played_chances, better_chances, moves, _number(points)
            )
    return None
