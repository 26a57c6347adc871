"""Which game a record holds, and its board, rules and points, as the game's `Dialect` spells them."""

import contextlib
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..games import BLACK, GAMES, PASS, WHITE, Game, IllegalMove, Point, UserError, create
from ..games.dialect import Signs
from .errors import BadRecord
from .grammar import LETTERS
from .node import Node, Properties

APPLICATION = "mctsplay"
UNNAMED = next(kind for kind in GAMES.values() if kind.dialect.number == 1)  # SGF's default for GM
OTHER_GAMES = {3: "chess", 5: "nine men's morris", 6: "backgammon", 7: "Chinese chess", 8: "shogi", 11: "Hex"}
_COUNTED = re.compile(r"[BW]\+(?!1(?:\.0)?$)[0-9]")  # programs for games with no count score a win as 1
PASSES = ("", "pass", "--", "@@@@")
NAMED_PASSES = ("pa", "ps")  # points on a larger board


@cache
def start_of(name: str) -> Game:
    """A game with the usual options, only to look at."""
    return create(name)


def is_ours(root: Node) -> bool:
    return (root.get("AP") or "").startswith(APPLICATION)


def game_named_by(root: Node) -> str:
    number = (root.line_of_text("GM") or "1").lower()
    kinds = [kind for kind in GAMES.values() if number in (str(kind.dialect.number), kind.name)]
    if kinds:  # where games share a number, one with a fixed board is known by its size
        fixed = (start_of(kind.name) for kind in kinds if not kind.sizes)
        size = root.line_of_text("SZ")
        return next(
            (game for game in fixed if size in (_size(game), f"{game.width}:{game.height}")), kinds[0]
        ).name
    other = next((name for known, name in OTHER_GAMES.items() if number == str(known)), "another game")
    raise BadRecord(
        f"GM[{number[:20]}] says that this is {other}; if it is one of {', '.join(GAMES)}, say so with --game"
    )


def board_size(root: Node, game: str) -> tuple[int, int]:
    text = root.line_of_text("SZ") or str(GAMES[game].dialect.size or _size(start_of(game)))
    found = re.fullmatch(r"([0-9]{1,4})(?:\s*[:x×*]\s*([0-9]{1,4}))?", text)
    if not found:
        raise BadRecord(f"SZ[{text[:20]}] is not a board size")
    return int(found[1]), int(found[2] or found[1])


def komi(root: Node) -> float | None:
    text = root.line_of_text("KM")
    if text is None or text.lower() in ("none", "null", "?", "-"):
        return None
    found = re.fullmatch(r"([-+]?[0-9]{0,9}[.,]?[0-9]{1,20})\.?\s*(?:points?|pts?|目|집)?\s*(半|반)?", text)
    if not found:
        raise BadRecord(f"KM[{text[:20]}] is not a number of points")
    points = float(found[1].replace(",", ".")) + 0.5 * bool(found[2])
    # Fox writes hundredths. Under Chinese rules they are of a stone, which is two points.
    least = 25 if "foxwq" in " ".join(root.values("AP")) else 275
    if least <= points <= 750 and points % 25 == 0 and not is_ours(root):
        return points / (50 if points % 50 else 100)
    return points


def handicap(root: Node) -> int:
    text = root.line_of_text("HA") or ""
    return int(text) if re.fullmatch(r"[2-9]|[1-9][0-9]{1,2}", text) else 0


def rules_named_by(root: Node, game: str) -> str | None:
    """None if RU is missing or unknown."""
    written = (root.line_of_text("RU") or "").lower()
    return next(
        (name for pattern, name in GAMES[game].dialect.rules.items() if re.search(pattern, written)), None
    )


def game_options(root: Node, game: str) -> dict[str, Any]:
    """The arguments for an empty board of the kind that the root describes."""
    kind = GAMES[game]
    width, height = board_size(root, game)
    options: dict[str, Any] = {}
    if "size" in kind.option_names:
        options["size"] = width, height
    elif (width, height) != ((start := start_of(game)).width, start.height):
        raise BadRecord(f"{kind.title} is played on {start.width}×{start.height}, not {width}×{height}")
    if "komi" in kind.option_names:
        options["komi"] = komi(root) or 0.0
    if rules := rules_named_by(root, game):
        options["rules"] = rules
    return options


def board_properties(game: Game) -> Properties:
    return {"GM": (str(game.dialect.number or game.name),), "SZ": (_size(game),)}


def _size(game: Game) -> str:
    return str(game.width) if game.width == game.height else f"{game.width}:{game.height}"


def describe(root: Node, game: Game) -> None:
    """Write into a new root what `game_options` and `handicap` read."""
    root.properties |= board_properties(game)
    # Naming the rules that were only assumed would give White points for the handicap.
    assumed = game.handicap and not game.compensated and game.rules == game.rule_sets[0]
    root.set("RU", None if assumed else game.rule_title)
    root.set("KM", None if game.komi is None else f"{game.komi:.10f}".rstrip("0").removesuffix("."))
    root.set("HA", game.handicap or None)


def letters(point: Point | None) -> str:
    """A point as SGF writes it. None is a pass."""
    return "" if point is None else LETTERS[point[0]] + LETTERS[point[1]]


def read_point(value: str, game: Game) -> Point:
    text = "".join(value.split()).lower()
    if len(text) == 2 and text.isascii() and text.isalpha():
        column, row = LETTERS.index(text[0]), LETTERS.index(text[1])
        if column < game.width and row < game.height:
            return column, row
        raise IllegalMove(f"[{text}] is off the {game.width}×{game.height} board")
    if game.dialect.names_points and (point := game.point_of(text)):
        return point
    raise IllegalMove(f"[{value[:20]}] is not a point")


def read_move(value: str, game: Game) -> str:
    text = value.strip().lower()
    if game.dialect.names_points:
        text = text.partition("/")[0]  # a score and a time may follow
        text = "" if text in NAMED_PASSES else text
    if text in PASSES or (text == "tt" and max(game.width, game.height) <= 19):
        return PASS
    return game.move_at(read_point(text, game))


def read_points(values: list[str], game: Game) -> Iterator[Point]:
    """The points of a list, in which `aa:cc` stands for a rectangle. Each comes once."""
    seen = [0] * game.height  # a bit for each column, so that a rectangle over old ground costs little
    for value in dict.fromkeys(filter(str.strip, values)):
        corners = [read_point(corner, game) for corner in value.split(":", 1)]
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        wanted = (1 << columns.stop) - (1 << columns.start)
        for row in rows:
            if fresh := wanted & ~seen[row]:
                seen[row] |= fresh
                yield from ((column, row) for column in columns if fresh >> column & 1)


def which_game(root: Node) -> tuple[str, str | None]:
    """The game's name, and a note for the user if the record does not settle it.

    SGF takes a record with no GM for game 1, but the programs of some other games write none. Game 1 stands
    unless it cannot well be, as another game's winning line also comes up by chance.
    """
    named = game_named_by(root)
    with contextlib.suppress(UserError):  # whatever is wrong with it is reported when it is read
        if named == UNNAMED.name and not _has_details(root):
            for kind in GAMES.values():
                if kind.dialect.signs and (verdict := _weigh(root, kind, kind.dialect.signs)):
                    return verdict
    return named, None


def _weigh(root: Node, other: type[Game], signs: Signs) -> tuple[str, str] | None:
    """None if nothing points to the other game."""
    unnamed, (width, height) = not root.line_of_text("GM"), board_size(root, UNNAMED.name)
    winner = _winner(root, other, width, height) if unnamed else None
    ruled = re.search(signs.rules, root.line_of_text("RU") or "")
    seen = {
        f"its rules are {other.title}'s": ruled,
        f"its last move makes {signs.win}": winner,
        f"its board is {width}×{height}": width == height == start_of(other.name).size,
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
    return taken.name, f"{why}; if it is {rival.title}, give --game {rival.name}"


def _has_details(root: Node) -> bool:
    """Whether it has any that only game 1 would have."""
    try:
        points = komi(root)
    except BadRecord:
        return True
    rules = rules_named_by(root, UNNAMED.name)
    return bool(points or handicap(root) or rules or _COUNTED.match(root.line_of_text("RE") or ""))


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
        game.force(BLACK if side == "B" else WHITE, game.move_at(read_point(point, game)))
    return "BW"[game.history[-1].color] if game.winning_line() else None
