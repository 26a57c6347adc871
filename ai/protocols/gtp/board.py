"""The board as a GTP controller sees it: either colour may move at any time."""

import itertools
from typing import Any

from .... import sgf
from ....games import (
    BLACK,
    NOBODY,
    PASS,
    WHITE,
    BadOption,
    Game,
    Go,
    IllegalMove,
    Point,
    Setup,
    Turn,
    UserError,
    create,
)
from ....games.go.game import MAX_KOMI, handicap_points
from .syntax import Failure


class Board:
    def __init__(self, game: Game) -> None:
        self._take(game)

    def resize(self, size: int) -> None:
        if size not in (self.game.sizes or [self.game.size]):
            raise Failure("unacceptable size")
        self._take(self._empty(**({"size": size} if self.game.sizes else {})))

    def clear(self) -> None:
        self._take(self._empty())

    def set_komi(self, komi: float) -> None:
        """Controllers send a komi even for games that have none."""

    def load(self, path: str, move_number: int | None) -> None:
        """Go to the position before that move of the record, or to its end."""
        try:
            record = sgf.load(path)
            if record.game_name == Go.name != self.game.name:  # a file that does not say is taken for Go
                record = sgf.Record(record.root, self.game.name)
            cursor = sgf.Cursor(record)
            game = cursor.to_move_number(move_number - 1) if move_number else cursor.to_end()
        except (UserError, OSError):
            game = None
        if game is None or game.name != self.game.name:
            raise Failure("cannot load file")
        self._take(game)

    def turn_of(self, color: int) -> Game:
        """A copy of the game with this colour to move."""
        game = self.game.copy()
        game.position.to_move = color
        return game

    def play(self, color: int, move: str) -> None:
        game, turned = self.game, self.turn_of(color)
        try:
            if not (move == PASS and turned.is_over()):  # that is what `genmove` answers then
                turned.play(move)
                if turned.history[-1].color != color:  # it had to pass, and the other side took the point
                    raise IllegalMove
        except IllegalMove:
            raise Failure("illegal move") from None
        self._marks.append(len(game.steps))
        if color != game.to_move and game.must_pass():
            game.play(PASS)
        game.force(color, move)

    def undo(self) -> None:
        if not self._marks:
            raise Failure("cannot undo")
        self.game.rewind(self._marks.pop())

    def score(self) -> str:
        if (outcome := self.game.outcome()) is None:
            raise Failure("cannot score")
        return outcome

    def _take(self, game: Game) -> None:
        self.game = game
        # The number of steps before each move that `undo` can take back.
        self._marks = [index for index, step in enumerate(game.steps) if isinstance(step, Turn)]

    def _empty(self, **changes: Any) -> Game:
        options = self.game.options | changes
        options.pop("handicap", None)
        return create(self.game.name, **options)


class GoBoard(Board):
    game: Go  # pyright: ignore[reportIncompatibleVariableOverride]

    def set_komi(self, komi: float) -> None:
        self._replay(komi=min(MAX_KOMI, max(-MAX_KOMI, komi)))  # any komi must be accepted

    def set_rules(self, rules: str) -> None:
        if rules not in Go.rule_sets:
            raise Failure("unknown rules")
        self._replay(rules=rules)

    def turn_of(self, color: int) -> Game:
        """Two passes end nothing in GTP."""
        game = super().turn_of(color)
        assert isinstance(game, Go)
        game.play_on()
        return game

    def score(self) -> str:
        game = self.game.copy()
        while not game.is_over():
            game.play(PASS)
        return game.outcome() or ""

    def stones(self, status: str) -> list[str]:
        """Those that are alive, dead, or in seki."""
        return sorted(getattr(self.game.score(), status), key=self.game.encode)

    def fixed_handicap(self, count: int) -> list[str]:
        if not (points := self._fixed_points(count)):
            raise Failure("invalid number of stones")
        return self.set_handicap([self.game.move_at(point) for point in points])

    def free_handicap(self, count: int) -> list[str]:
        """The fixed points, then those furthest from them. Asked for a great many, it places fewer."""
        width, height = self.game.width, self.game.height
        if not 2 <= count < width * height:
            raise Failure("invalid number of stones")
        points = next(filter(None, map(self._fixed_points, range(min(count, 9), 1, -1))), [])
        margin = max(0, min(2, (min(width, height) - 3) // 2))
        inner = itertools.product(range(margin, width - margin), range(margin, height - margin))
        free = [point for point in inner if point not in points]
        while free and len(points) < count:
            free.sort(key=lambda point: min((_apart(point, stone) for stone in points), default=0))
            points.append(free.pop())
        return self.set_handicap([self.game.move_at(point) for point in points])

    def set_handicap(self, moves: list[str]) -> list[str]:
        game = self.game
        every = itertools.product(range(game.width), range(game.height))
        if any(game.stone_at(point) != NOBODY for point in every):
            raise Failure("board not empty")
        try:
            points = {game.point_of(move) for move in moves}
        except IllegalMove:
            points = {None}
        if None in points or not 2 <= len(moves) == len(points) < game.width * game.height:
            raise Failure("bad vertex list")
        self.clear()
        self.game.set_up({move.upper(): BLACK for move in moves}, WHITE)
        self.game.declare_handicap(len(moves))
        return moves

    def _fixed_points(self, count: int) -> list[Point]:
        try:
            return handicap_points(self.game.width, count) if self.game.width == self.game.height else []
        except BadOption:
            return []

    def _replay(self, **changes: Any) -> None:
        game = self._empty(**changes)
        assert isinstance(game, Go)
        for step in self.game.steps:
            if isinstance(step, Setup):
                game.set_up(*step)
            else:
                game.force(*step)
        game.declare_handicap(self.game.handicap)
        self.game = game


def _apart(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
