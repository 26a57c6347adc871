"""How each game is spelled in SGF: its number, its rule names, its points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..games import GAMES, PASS, Game, Go, IllegalMove, Point
from .errors import BadRecord
from .grammar import LETTERS
from .node import Node, Properties

APPLICATION = "mctsplay"
THREE_IN_A_ROW = "Three in a row"


@dataclass(frozen=True)
class Dialect:
    number: int  # GM
    size: int  # where SZ is missing
    # A pattern that RU holds in any letter case, and the rule set that it means. The first match wins.
    rules: dict[str, str] = field(default_factory=dict)
    fixed_rules: str | None = None  # RU, for a game with one rule set
    names_points: bool = False  # other programs write `f5` for `fe`
    start: Properties = field(default_factory=dict)  # the stones that every game begins with


DIALECTS = {
    "go": Dialect(
        1,
        19,
        {
            r"jap|jpn|^jp|kor|territory|日|韩|韓|한국": "japanese",
            r"tromp|^tt$": "tromp-taylor",
            r"^aga|^bga|american|french|whbn-1": "aga",
            r"^n\.?z\b|zealand|新西兰|新西蘭": "new-zealand",
            r"chin|^cn\b|^zh\b|whbn|中国|中國|중국": "chinese",
        },
    ),
    "othello": Dialect(
        2, 8, fixed_rules="Othello", names_points=True, start={"AB": ("ed", "de"), "AW": ("dd", "ee")}
    ),
    "gomoku": Dialect(
        4,
        15,
        {
            r"renju|^4$|^rif|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|连珠|連珠": "renju",
            r"standard|^1$|exact": "standard",
        },
    ),
    "tictactoe": Dialect(4, 3, fixed_rules=THREE_IN_A_ROW),
}
OTHER_GAMES = {3: "chess", 5: "nine men's morris", 6: "backgammon", 7: "Chinese chess", 8: "shogi", 11: "Hex"}
PASSES = ("", "pass", "--", "@@@@")
NAMED_PASSES = ("pa", "ps")  # points on a larger board


def is_ours(root: Node) -> bool:
    return (root.get("AP") or "").startswith(APPLICATION)


def game_named_by(root: Node) -> str:
    number = (root.line_of_text("GM") or "1").lower()
    if number == "4" and root.line_of_text("SZ") in ("3", "3:3"):
        return "tictactoe"
    for name, dialect in DIALECTS.items():
        if number in (str(dialect.number), name):
            return name
    other = next((name for known, name in OTHER_GAMES.items() if number == str(known)), "another game")
    raise BadRecord(
        f"GM[{number[:20]}] says that this is {other}; if it is one of {', '.join(GAMES)}, say so with --game"
    )


def board_size(root: Node, game: str) -> tuple[int, int]:
    text = root.line_of_text("SZ") or str(DIALECTS[game].size)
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
    return next((name for pattern, name in DIALECTS[game].rules.items() if re.search(pattern, written)), None)


def game_options(root: Node, game: str) -> dict[str, Any]:
    """The arguments for an empty board of the kind that the root describes."""
    kind, dialect = GAMES[game], DIALECTS[game]
    width, height = board_size(root, game)
    options: dict[str, Any] = {}
    if "size" in kind.option_names:
        options["size"] = width, height
    elif width != dialect.size or height != dialect.size:
        raise BadRecord(f"{kind.title} is played on {dialect.size}×{dialect.size}, not {width}×{height}")
    if "komi" in kind.option_names:
        options["komi"] = komi(root) or 0.0
    if rules := rules_named_by(root, game):
        options["rules"] = rules
    return options


def board_properties(game: Game) -> Properties:
    size = str(game.width) if game.width == game.height else f"{game.width}:{game.height}"
    return {"GM": (str(DIALECTS[game.name].number),), "SZ": (size,)}


def describe(root: Node, game: Game) -> None:
    """Write into a new root what `game_options` and `handicap` read."""
    root.properties |= board_properties(game)
    root.set("RU", _rules_title(game))
    root.set("KM", None if game.komi is None else f"{game.komi:.10f}".rstrip("0").removesuffix("."))
    root.set("HA", game.handicap or None)


def _rules_title(game: Game) -> str | None:
    if not isinstance(game, Go):
        return game.rules.title() if game.rules else DIALECTS[game.name].fixed_rules
    # Naming the rules that were only assumed would give White points for the handicap.
    assumed = game.handicap and not game.compensated and game.rules == Go.rule_sets[0]
    return None if assumed else game.rule_title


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
    if DIALECTS[game.name].names_points and (point := game.point_of(text)):
        return point
    raise IllegalMove(f"[{value[:20]}] is not a point")


def read_move(value: str, game: Game) -> str:
    text = value.strip().lower()
    if DIALECTS[game.name].names_points:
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
