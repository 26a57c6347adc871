"""The part of GTP that only Go has: handicaps, komi, counting, and capturing dead stones."""

import itertools
from collections.abc import Callable, Sequence

from ....games import BLACK, NOBODY, PASS, WHITE, BadOption, Game, Go, IllegalMove, Point, Setup
from ....games.go.game import MAX_KOMI, handicap_points
from ...players.player import Control
from . import syntax
from .board import Board, Handler, replayed
from .syntax import Failure


def board_for(game: Game, rules_given: bool) -> Board:
    return (GoBoard if isinstance(game, Go) else Board)(game, rules_given)


class GoBoard(Board):
    game: Go  # pyright: ignore[reportIncompatibleVariableOverride]

    def commands(self, genmove: Callable[..., str]) -> dict[str, Handler]:
        return {
            "fixed_handicap": lambda count: " ".join(self._fixed_handicap(syntax.integer(count))),
            "place_free_handicap": lambda count: " ".join(self._free_handicap(syntax.integer(count))),
            "set_free_handicap": self._set_handicap,
            "final_status_list": self._stones,
            "kgs-genmove_cleanup": lambda color: genmove(syntax.color(color), Control(), _capturing_move),
        }

    def set_komi(self, komi: float) -> None:
        self.game = replayed(self.game, komi=min(MAX_KOMI, max(-MAX_KOMI, komi)))  # any must be accepted

    def set_rules(self, name: str) -> None:
        super().set_rules(name)
        self.game.declare_handicap(self.game.handicap)  # a record may have had no rules to make up for it

    def turn_of(self, color: int) -> Game:
        """Two passes end nothing in GTP."""
        game = super().turn_of(color)
        game.play_on()
        self._judge_handicap(game, color)
        return game

    def score(self) -> str:
        game = self.game.copy()
        self._judge_handicap(game)
        while not game.is_over():
            game.play(PASS)
        return game.outcome() or ""

    def _stones(self, status: str) -> str:
        if status.lower() not in ("alive", "dead", "seki"):
            raise syntax.syntax_error()
        return " ".join(sorted(getattr(self.game.score(), status.lower()), key=self.game.encode))

    def _fixed_handicap(self, count: int) -> list[str]:
        if not (points := self._fixed_points(count)):
            raise Failure("invalid number of stones")
        return self._give_handicap([self.game.move_at(point) for point in points])

    def _free_handicap(self, count: int) -> list[str]:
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

    def _set_handicap(self, *moves: str) -> None:
        """Editors also send the black stones of a set-up position this way."""
        self._give_handicap([syntax.vertex(move) for move in moves])
        self._may_be_set_up = True

    def _judge_handicap(self, game: Game, *next_color: int) -> None:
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
        return game.other_rules_allow(move)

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


def _capturing_move(game: Go, favourites: Sequence[str]) -> str:
    """For a controller that counts every stone as alive: a move towards capturing the dead, or a pass."""
    dead = filter(None, map(game.point_of, replayed(game, rules="chinese").dead))
    if all(game.stone_at(point) == game.to_move for point in dead):
        return PASS
    strict = replayed(game, rules="tromp-taylor")  # under which a considerate player captures them
    strict.play_on()
    strict.position.to_move = game.to_move
    pointless = strict.pointless_moves(PASS)
    if PASS not in pointless:  # no sound move would help
        return PASS
    moves = (move for move in (*favourites, *game.sensible_moves()) if move not in pointless)
    return next((move for move in moves if not game.why_illegal(move)), PASS)
