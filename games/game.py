"""A game in progress: a position with its history, its notation, and errors that say why."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Integral
from operator import index
from typing import Any, ClassVar, NamedTuple, Self

from .design import Design
from .dialect import Dialect
from .errors import BadOption, IllegalMove
from .position import BLACK, NOBODY, PASS_CODE, WHITE, Position, codes_of
from .score import Score

PASS = "pass"
COLORS = ("black", "white")

Point = tuple[int, int]  # column and row, from 0 at the top left

# Undo replays from the nearest saved position, which keeps a long record small and still quick.
SAVE_EVERY = 32


class Turn(NamedTuple):
    color: int
    move: str


class Setup(NamedTuple):
    """Stones put down or taken away outside the rules."""

    stones: Mapping[str, int]  # a point's name, and BLACK, WHITE or NOBODY
    to_move: int


class Game(ABC):
    """Moves are strings in the game's usual notation, or "pass"; any letter case is read."""

    name: ClassVar[str]
    title: ClassVar[str]
    option_names: ClassVar[tuple[str, ...]] = ()  # what the constructor takes
    rule_sets: ClassVar[tuple[str, ...]] = ()  # the default first
    sizes: ClassVar[range] = range(0)  # what a new game may choose from
    sides: ClassVar[tuple[str, str]] = ("Black", "White")
    columns: ClassVar[str] = "abcdefghijklmnopqrstuvwxy"
    rows_from_top: ClassVar[bool] = False
    may_pass: ClassVar[bool] = False  # by choice; a forced pass is simply the only legal move
    ends_with_count: ClassVar[bool] = False  # a `score` that is slow to make, and that people may correct
    has_ko: ClassVar[bool] = False  # so that another program's rules may refuse a move that ours allow
    design: ClassVar[Design] = Design()
    dialect: ClassVar[Dialect] = Dialect()
    other_names: ClassVar[tuple[str, ...]] = ()  # that its command also answers to
    example: ClassVar[str] = "--level 5"  # options, for its command's help
    option_help: ClassVar[Mapping[str, str]] = {}  # for the options other than size and rules

    rules: str | None = None
    komi: float | None = None
    handicap: int = 0
    compensated: bool = True  # whether the rules may give White points for the handicap
    dead_stones_stay: bool = False  # whether the count takes every stone for alive

    def __init__(self, position: Position, width: int, height: int) -> None:
        self.position: Any = position
        self.width, self.height = width, height
        self.steps: list[Turn | Setup] = []
        self.history: list[Turn] = []  # the steps that are moves
        self._saved = [bytes(position)]
        self._points, self._codes, self.names = _notation(type(self), width, height)

    # What each game supplies.

    @classmethod
    @abstractmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        """The position's number for a point."""

    def _objection(self, code: int) -> str | None:
        """Why the player to move may not play on this empty point, if there is a reason."""
        return None

    def _impossibility(self, code: int) -> str | None:
        """Why not even a record can hold a move on this empty point."""
        return None

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        """Change the stones on these points, and give the turn to `to_move`."""
        raise IllegalMove(f"{self.title} positions cannot be set up")

    # Notation.

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that make a new game like this one."""
        return {name: getattr(self, name) for name in self.option_names}

    @property
    def size(self) -> int | tuple[int, int]:
        return self.width if self.width == self.height else (self.width, self.height)

    @property
    def full_title(self) -> str:
        """With the board's size, where that can vary."""
        return f"{self.title} {self.width}×{self.height}" if self.sizes else self.title

    @property
    def rule_title(self) -> str | None:
        """The rules, as SGF's RU writes them."""
        return self.rules.title() if self.rules else self.dialect.fixed_rules

    def read_score(self, score: str) -> str | None:
        """As an SGF result, a score such as `40-24` that follows these moves in a list."""
        return None

    @classmethod
    def row_label(cls, row: int, height: int) -> str:
        return str(row + 1 if cls.rows_from_top else height - row)

    def move_at(self, point: Point) -> str:
        column, row = _check_point(point)
        if not (0 <= column < self.width and 0 <= row < self.height):
            raise IllegalMove(
                f"column {column + 1}, row {row + 1} is off the {self.width}×{self.height} board"
            )
        return self.names[self.code_at(column, row, self.width)]

    def point_of(self, move: str) -> Point | None:
        """None for a pass."""
        return self._points.get(self.encode(move))

    def encode(self, move: str) -> int:
        if not isinstance(move, str):
            raise IllegalMove(f"a move is a string, such as {self.move_at((0, 0))!r}, not {move!r:.40}")
        code = self._codes.get(move.strip().lower())
        if code is None:
            low, high = (0, self.height - 1) if self.rows_from_top else (self.height - 1, 0)
            first, last = self.move_at((0, low)), self.move_at((self.width - 1, high))
            raise IllegalMove(f"{move[:20]!r} is not a point on this board ({first} to {last})")
        return code

    def decode(self, code: int) -> str:
        return self.names[code]

    # The position.

    @property
    def to_move(self) -> int:
        return self.position.to_move

    def is_over(self) -> bool:
        return bool(self.position.is_over())

    def result(self) -> float:
        """Black's reward in a finished game: 1, 0.5 or 0."""
        return self.position.result()

    def margin(self) -> float | None:
        """Black's lead in a finished game, where the game counts points."""
        return None

    def tally(self, color: int) -> tuple[int, str]:
        """A running count to show beside a player, and the word that follows it. 0 shows nothing."""
        return 0, ""

    def outcome(self) -> str | None:
        """The result as SGF writes it (`B+3.5`, `W+`, `0`), or None while the game goes on."""
        if not self.is_over():
            return None
        margin = self.margin()
        lead = self.result() - 0.5 if margin is None else margin
        if lead == 0:
            return "0"
        return ("B+" if lead > 0 else "W+") + ("" if margin is None else f"{abs(margin):g}")

    def stone_at(self, point: Point) -> int:
        """BLACK, WHITE or NOBODY."""
        return self.position.stone(self._codes[self.move_at(point).lower()])

    def board(self) -> list[str]:
        """Rows from the top: X for Black, O for White and a dot for an empty point."""
        rows, columns, stone = range(self.height), range(self.width), self.position.stone
        return [
            "".join("XO."[stone(self.code_at(column, row, self.width))] for column in columns) for row in rows
        ]

    def winning_line(self) -> list[Point]:
        return []

    def forbidden_points(self) -> list[Point]:
        """Empty points that a rule closes to the player to move, for a board to mark."""
        return []

    def must_pass(self) -> bool:
        return False

    def why_illegal(self, move: str) -> str | None:
        code = self.encode(move)
        if self.is_over():
            return "the game is over"
        if code == PASS_CODE:
            return (
                None if self.may_pass or self.must_pass() else "passing is not allowed while there is a move"
            )
        return "the point is occupied" if self.position.stone(code) != NOBODY else self._objection(code)

    def other_rules_allow(self, move: str) -> bool:
        """Whether any of the game's rule sets might let the player to move take this point."""
        point = self.point_of(move)
        return bool(self.rule_sets and point and not self.is_over() and self.stone_at(point) == NOBODY)

    def legal_moves(self) -> list[str]:
        return [move for move in self.names.values() if self.why_illegal(move) is None]

    def sensible_moves(self) -> list[str]:
        """The legal moves that a search considers. Go leaves out filling one's own eyes."""
        return [self.names[code] for code in codes_of(self.position)]

    def pointless_moves(self, favourite: str) -> frozenset[str]:
        """Moves that a search may rate highly but a considerate player would not make.

        A game may answer with none when it can tell cheaply that `favourite` is not among them.
        """
        return frozenset()

    def throws_away(self, move: str) -> bool:
        """Whether a pointless move would itself give up a win or a draw, however the search rates it."""
        return False

    def prepare(self) -> None:
        """Compile whatever the methods above run compiled, so that their first use does not wait."""
        return

    # The count, in a game that ends with one.

    def score(self) -> Score | None:
        return None

    @property
    def compensation(self) -> int:
        """The points that White is given for Black's handicap stones."""
        return 0

    def declare_handicap(self, count: int, compensated: bool = True) -> None:
        """Say that Black was given this many stones, and whether the rules may make up for them."""
        return

    def toggle_dead(self, move: str) -> None:
        """Correct the count: a group that it takes for alive is dead, or the other way round."""
        raise IllegalMove("the game is over")

    def play_on(self) -> None:
        """Reopen a game that was ended for counting."""
        return

    # Changing it.

    def play(self, move: str) -> None:
        """Make a legal move. A forced pass before it may be left out."""
        name, before = self.names[self.encode(move)], len(self.steps)
        if name != PASS and self.must_pass():
            self._take(Turn(self.to_move, PASS))
        if reason := self.why_illegal(name):
            self.rewind(before)
            raise IllegalMove(f"{name} is illegal: {reason}")
        self._take(Turn(self.to_move, name))

    def force(self, color: int, move: str) -> None:
        """Make a move from a record: out of turn, after the end or against a ko rule, if need be."""
        code, usual = self.encode(move), self.to_move
        _check_color(color)
        if code != PASS_CODE:
            self.position.to_move = color
            reason = (
                "the point is occupied" if self.position.stone(code) != NOBODY else self._impossibility(code)
            )
            self.position.to_move = usual
            if reason:
                raise IllegalMove(f"{self.names[code]} is illegal: {reason}")
        self._take(Turn(color, self.names[code]))

    def set_up(self, stones: Mapping[str, int], to_move: int | None = None) -> None:
        """Put down stones (BLACK, WHITE) or clear points (NOBODY) as one step, capturing nothing."""
        if not isinstance(stones, Mapping) or any(
            each not in (BLACK, WHITE, NOBODY) for each in stones.values()
        ):
            raise IllegalMove("the stones to set up must map each point to BLACK, WHITE or NOBODY")
        self._take(Setup(dict(stones), self.to_move if to_move is None else _check_color(to_move)))

    def undo(self) -> None:
        """Take back the last step."""
        if not self.steps:
            raise IllegalMove("there is no move to take back")
        self.rewind(len(self.steps) - 1)

    def rewind(self, step_count: int) -> None:
        """Go back to where the game stood after that many steps."""
        if not is_whole(step_count) or step_count < 0:
            raise BadOption(f"the number of steps must be a whole number from 0, not {step_count!r}")
        if step_count >= len(self.steps):
            return
        turns = sum(isinstance(step, Turn) for step in self.steps[step_count:])
        del self.history[len(self.history) - turns :]
        del self.steps[step_count:]
        del self._saved[step_count // SAVE_EVERY + 1 :]
        self.position = type(self.position).from_buffer_copy(self._saved[-1])
        for step in self.steps[step_count - step_count % SAVE_EVERY :]:
            self._apply(step)

    def restarted(self) -> Self:
        """A new game like this one. From a record's board, which no options may describe, too."""
        game = self.copy()
        game.rewind(int(bool(self.handicap and self.steps) and isinstance(self.steps[0], Setup)))
        return game

    def after(self, moves: Iterable[str]) -> Self:
        """A copy with these moves played."""
        game = self.copy()
        for move in listed(moves):
            game.play(move)
        return game

    def copy(self) -> Self:
        game = copy.copy(self)
        game.position = type(self.position).from_buffer_copy(self.position)
        game.steps, game.history, game._saved = self.steps[:], self.history[:], self._saved[:]
        return game

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __str__(self) -> str:
        rows = (
            f"{self.row_label(row, self.height):>2} {' '.join(text)}" for row, text in enumerate(self.board())
        )
        return "\n".join(["   " + " ".join(self.columns[: self.width]), *rows])

    def _take(self, step: Turn | Setup) -> None:
        self._apply(step)
        self.steps.append(step)
        if isinstance(step, Turn):
            self.history.append(step)
        if len(self.steps) % SAVE_EVERY == 0:
            self._saved.append(bytes(self.position))

    def _apply(self, step: Turn | Setup) -> None:
        if isinstance(step, Setup):
            stones = {self.encode(move): color for move, color in step.stones.items()}
            if PASS_CODE in stones:
                raise IllegalMove("a pass is no point to set up")
            self._place(stones, step.to_move)
        else:
            self.position.to_move = step.color
            self.position.play(self.encode(step.move))


def is_whole(number: object) -> bool:
    return type(number) is int or isinstance(number, Integral)  # the first test is much the quicker


def listed(moves: Iterable[str]) -> Iterable[str]:
    if not isinstance(moves, Iterable):
        raise IllegalMove(f"a list of moves is needed, not {moves!r:.40}")
    return moves


def _check_color(color: int) -> int:
    if not is_whole(color) or color not in (BLACK, WHITE):
        raise IllegalMove(f"a player is BLACK or WHITE, not {color!r:.40}")
    return color


def _check_point(point: Point) -> Point:
    try:
        column, row = point
        return index(column), index(row)
    except (TypeError, ValueError):
        raise IllegalMove(f"a point is a column and a row, such as (0, 2), not {point!r:.40}") from None


def check_rules(game: type[Game], rules: str) -> str:
    if rules not in game.rule_sets:
        raise BadOption(f"rules for {game.title} must be one of {', '.join(game.rule_sets)}, not {rules!r}")
    return rules


def check_size(game: type[Game], size: int | tuple[int, int]) -> tuple[int, int]:
    """The width and height. A rectangle, which only records use, may be as thin as one row."""
    largest = game.sizes[-1]
    if isinstance(size, tuple | list):
        if len(size) != 2 or not all(is_whole(side) and 1 <= side <= largest for side in size):
            sides = "×".join(map(repr, size))
            raise BadOption(f"each side of a {game.title} board must be 1 to {largest}, not {sides}")
        return int(size[0]), int(size[1])
    if not is_whole(size) or size not in game.sizes:
        kind = "" if is_whole(size) else "a whole number from "
        raise BadOption(f"size for {game.title} must be {kind}{game.sizes[0]} to {largest}, not {size!r}")
    return int(size), int(size)


@cache
def _notation(
    game: type[Game], width: int, height: int
) -> tuple[dict[int, Point], dict[str, int], dict[int, str]]:
    """Points by code, codes by lower-case name, and names by code."""
    points = {
        game.code_at(column, row, width): (column, row) for row in range(height) for column in range(width)
    }
    names = {
        code: game.columns[column] + game.row_label(row, height) for code, (column, row) in points.items()
    }
    names[PASS_CODE] = PASS
    return points, {name.lower(): code for code, name in names.items()}, names
