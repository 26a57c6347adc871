"""The board as a GTP controller sees it: either colour may move at any time."""

import itertools
from typing import Any, TypeVar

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
)
from ....games.go.game import MAX_KOMI, handicap_points
from ...players.external.rules import kgs_name, other_rules_allow
from .syntax import Failure, remark

AnyGame = TypeVar("AnyGame", bound=Game)


def replayed(game: AnyGame, **changes: Any) -> AnyGame:
    """The same steps, in a game with other options."""
    again = _empty(game, **changes)
    for step in game.steps:
        if isinstance(step, Setup):
            again.set_up(*step)
        else:
            again.force(*step)
    if isinstance(game, Go) and isinstance(again, Go):
        again.declare_handicap(game.handicap, game.compensated)
    return again


def _empty(game: AnyGame, **changes: Any) -> AnyGame:
    options = game.options | changes
    options.pop("handicap", None)
    return type(game)(**options)


class Board:
    def __init__(self, game: Game, rules_given: bool = False) -> None:
        self._rules_given = rules_given  # by the user or the controller, and so not merely our default
        self._take(game)

    def resize(self, size: int) -> None:
        if size not in (self.game.sizes or [self.game.size]):
            raise Failure("unacceptable size")
        self._take(_empty(self.game, **({"size": size} if self.game.sizes else {})))

    def clear(self) -> None:
        self._take(_empty(self.game))

    def set_komi(self, komi: float) -> None:
        """Controllers send a komi even for games that have none."""

    def set_rules(self, name: str) -> None:
        rules = next((rules for rules in self.game.rule_sets if name in (rules, kgs_name(rules))), None)
        if rules is None:
            raise Failure("unknown rules")
        self.game, self._rules_given = replayed(self.game, rules=rules), True

    def load(self, path: str, move_number: int | None) -> None:
        """Go to the position before that move of the record, or to its end."""
        try:
            record = sgf.load(path)
            if record.game_name == Go.name != self.game.name:  # a file that does not say is taken for Go
                record = sgf.Record(record.root, self.game.name)
            cursor = sgf.Cursor(record)
            game = cursor.to_move_number(move_number - 1) if move_number else cursor.to_end()
        except (UserError, OSError) as error:
            remark(str(error))
            raise Failure("cannot load file") from None
        if record.guess:
            remark(record.guess)
        if game.name != self.game.name:
            remark(f"{path} holds {game.title}, and this engine was started for {self.game.title}")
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
            if not self._accepts(turned, move):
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

    def _accepts(self, game: Game, move: str) -> bool:
        """Whether the move is taken even if our rules forbid it."""
        return move == PASS and game.is_over()  # that is what `genmove` answers then

    def _take(self, game: Game) -> None:
        self.game = game
        # The number of steps before each move that `undo` can take back.
        self._marks = [index for index, step in enumerate(game.steps) if isinstance(step, Turn)]


class GoBoard(Board):
    game: Go  # pyright: ignore[reportIncompatibleVariableOverride]

    def set_komi(self, komi: float) -> None:
        self.game = replayed(self.game, komi=min(MAX_KOMI, max(-MAX_KOMI, komi)))  # any must be accepted

    def set_rules(self, name: str) -> None:
        super().set_rules(name)
        self.game.declare_handicap(self.game.handicap)  # a record may have had no rules to make up for it

    def turn_of(self, color: int) -> Game:
        """Two passes end nothing in GTP."""
        game = super().turn_of(color)
        assert isinstance(game, Go)
        game.play_on()
        self._judge_handicap(game, color)
        return game

    def score(self) -> str:
        game = self.game.copy()
        self._judge_handicap(game)
        while not game.is_over():
            game.play(PASS)
        return game.outcome() or ""

    def stones(self, status: str) -> list[str]:
        """Those that are alive, dead, or in seki."""
        return sorted(getattr(self.game.score(), status), key=self.game.encode)

    def fixed_handicap(self, count: int) -> list[str]:
        if not (points := self._fixed_points(count)):
            raise Failure("invalid number of stones")
        return self._give_handicap([self.game.move_at(point) for point in points])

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
        return self._give_handicap([self.game.move_at(point) for point in points])

    def set_handicap(self, moves: list[str]) -> None:
        """Editors also send the black stones of a set-up position this way."""
        self._give_handicap(moves)
        self._may_be_set_up = True

    def _judge_handicap(self, game: Go, *next_color: int) -> None:
        """Take the controller's stones for a set-up position unless they are used as a handicap is.

        White must move first and Black next, and with no rules given they must be on the star points.
        """
        if not self._may_be_set_up:
            return
        first = game.steps[0]
        assert isinstance(first, Setup)
        stars = self._fixed_points(9) or self._fixed_points(4)
        plausible = self._rules_given or all(game.point_of(move) in stars for move in first.stones)
        colors = [*(turn.color for turn in game.history[:2]), *next_color][:2]
        if not plausible or colors != [WHITE, BLACK][: len(colors)]:
            game.declare_handicap(0)

    def _accepts(self, game: Game, move: str) -> bool:
        """The controller is the referee, and seldom says which ko and suicide rules it has."""
        return other_rules_allow(game, move)

    def _take(self, game: Game) -> None:
        super()._take(game)
        self._may_be_set_up = False

    def _give_handicap(self, moves: list[str]) -> list[str]:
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


def _apart(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
