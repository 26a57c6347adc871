"""One game between two sides, with its record and its result. It has no players, files or screen."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ...games import BLACK, PASS, WHITE, Game, IllegalMove
from ...sgf import Record
from ..players.player import RESIGN, TimeLeft
from ..players.time_control import Clock

WAYS = {"R": "by resignation", "T": "on time", "F": "by forfeit"}
DRAWS = ("0", "draw", "jigo")


class Ending(NamedTuple):
    result: str  # as SGF writes it: B+3.5, W+R, B+T, W+F, B+ or 0
    reason: str = ""  # for a forfeit

    @classmethod
    def loss(cls, loser: int, way: str, reason: str = "") -> Self:
        return cls(f"{'WB'[loser]}+{way}", reason)

    @classmethod
    def read(cls, result: str | None, reason: str = "") -> Self | None:
        """From a record's RE, unless that names no win or draw, as `Void` and `?` do."""
        known = result and (result.upper().startswith(("B+", "W+")) or result.lower() in DRAWS)
        return cls(result, reason) if result and known else None

    @property
    def winner(self) -> int | None:
        return {"B+": BLACK, "W+": WHITE}.get(self.result[:2].upper())

    @property
    def black_reward(self) -> float:
        return 0.5 if self.winner is None else float(self.winner == BLACK)

    def describe(self, sides: Sequence[str]) -> str:
        """Such as `White wins by 3.5`."""
        if self.winner is None:
            return "A draw"
        margin = self.result[2:].strip()
        way = WAYS.get(margin[:1].upper(), margin and f"by {margin}")
        return f"{sides[self.winner]} wins {way}".strip() + (f": {self.reason}" if self.reason else "")


class Contest:
    """Change `game` only through these methods.

    When `game.is_over()` and `ending` is still None, call `count`: that is left to the caller because
    in Go it takes time, and the players may want a say.
    """

    def __init__(self, game: Game, record: Record, clock: Clock | None = None) -> None:
        """`record` is `Record.from_game(game, black, white)`, or the one that `game` was read from."""
        self.game, self.clock = game, clock
        self.ending: Ending | None = None
        self._record = record

    @property
    def in_play(self) -> bool:
        return self.ending is None and not self.game.is_over()

    def record(self) -> Record:
        """The record, brought up to date."""
        record, ending = self._record, self.ending
        record.follow(self.game)
        record.result = ending and ending.result
        record.root.set("MPREASON", (ending and ending.reason) or None)
        if ending and ending.reason:  # where other programs will show it
            last, note = record.main_line()[-1], ending.describe(self.game.sides)
            last.comment = last.comment if note in last.comment else f"{last.comment}\n{note}".strip()
        return record

    def start_turn(self) -> TimeLeft | None:
        """Run the mover's clock, if there is one, and say what is on it."""
        if not self.clock:
            return None
        self.clock.run(self.game.to_move)
        return self.clock.time_left(self.game.to_move)

    def play(self, move: str) -> None:
        """Make a move and any pass that it forces, unless time has run out. Raises IllegalMove."""
        if self.ending:
            raise IllegalMove("the game is over")
        if self.check_time():
            return
        mover = self.game.to_move
        self.game.play(move)
        if self.game.must_pass():
            self.game.play(PASS)
        if self.clock:
            self.clock.moved(mover)

    def answer(self, move: str) -> None:
        """Take a player's decision: RESIGN resigns, and an illegal move forfeits the game."""
        if move == RESIGN:
            self.resign(self.game.to_move)
            return
        try:
            self.play(move)
        except IllegalMove as error:
            self.forfeit(self.game.to_move, str(error))

    def resign(self, color: int) -> None:
        self.end(Ending.loss(color, "R"))

    def forfeit(self, color: int, reason: str) -> None:
        self.end(Ending.loss(color, "F", reason))

    def check_time(self) -> bool:
        """End the game if the running clock has reached zero, and say whether it had."""
        color = self.clock.running if self.clock else None
        if self.clock is None or color is None or self.clock.left(color) > 0:
            return False
        self.end(Ending.loss(color, "T"))
        return True

    def count(self) -> None:
        """End a game that is over by the rules, with the result that they give."""
        outcome = self.game.outcome()
        assert outcome is not None
        self.end(Ending(outcome))

    def end(self, ending: Ending) -> None:
        """The first ending stands."""
        self.ending = self.ending or ending
        if self.clock:
            self.clock.run(None)

    def rewind(self, step_count: int) -> None:
        """Go back to play from there. The line that is left stays in the record as a variation."""
        self._record.follow(self.game)
        self.game.rewind(step_count)
        self.ending = None
        if self.clock:
            self.clock.run(None)
