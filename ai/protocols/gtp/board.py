"""The board as a GTP controller sees it: either colour may move at any time."""

from collections.abc import Callable
from typing import Any, TypeVar

from .... import sgf
from ....games import PASS, Game, IllegalMove, Setup, Turn, UserError
from ....sgf.dialects import UNNAMED
from ...players.external.gtp import kgs_name
from .syntax import Failure, remark

AnyGame = TypeVar("AnyGame", bound=Game)
Handler = Callable[..., str | None]  # takes the command's arguments


def replayed(game: AnyGame, **changes: Any) -> AnyGame:
    """The same steps, in a game with other options."""
    again = _empty(game, **changes)
    for step in game.steps:
        if isinstance(step, Setup):
            again.set_up(*step)
        else:
            again.force(*step)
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

    def commands(self, genmove: Callable[..., str]) -> dict[str, Handler]:
        """Those that only this game has."""
        return {}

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
            if record.game_name == UNNAMED.name != self.game.name:  # as a file that does not say is read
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
