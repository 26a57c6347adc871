"""What playing through either protocol involves: starting, keeping in step, waiting and checking."""

import time
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from ....games import PASS, Game, IllegalMove, Setup, Turn
from ..player import RESIGN, Control, Decision, Player, PlayerFailed, TimeLeft
from ..spec import Spec
from .program import Program, Unsuitable

DEFAULT_TIMEOUT = 60.0  # seconds of silence, beyond the time it was given, that count as a hang
SEED_MARK = "{seed}"
GLANCE = 0.05  # seconds between looks at the deadline


class ExternalPlayer(Player):
    """After a failure the program is ended, and the next call starts it afresh.

    Neither protocol can ask for a move at once, so a Control cannot hurry or pause one. `close`, which
    any thread may call, does end the wait.
    """

    farewell: ClassVar[str]

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._program: Program | None = None
        self._seed = 1
        self._board: tuple[str, dict[str, Any]] | None = None  # the game that the program was set up for
        self._known: list[Turn | Setup] = []  # the steps on its board
        self._patience = self._deadline = 0.0
        self.rules_agreed = True  # False if the game has rules that the program has not said it will follow

    @abstractmethod
    def _set_up(self, game: Game) -> None:
        """Have the program clear its board for a game like this one."""

    @abstractmethod
    def _ask_move(
        self, game: Game, news: list[Turn | Setup], clock: TimeLeft | None, control: Control
    ) -> Decision:
        """Tell the program the steps that it lacks, and return its move or RESIGN."""

    @property
    def timeout(self) -> float:
        return self.spec.options.get("timeout", DEFAULT_TIMEOUT)

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        try:
            self._catch_up(game)
        except BaseException:
            self._end()
            raise

    def new_game(self, seed: int) -> None:
        self._seed, self._board = seed % (2**31 - 1) + 1, None  # most programs read a positive C int
        if SEED_MARK in (self.spec.command or ""):
            self.close()

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        if game.must_pass():
            return Decision(PASS)
        try:
            self._catch_up(game)
            self._allow(self.timeout + (clock.seconds if clock else self.spec.options.get("time", 0)))
            move, snapshot = self._ask_move(game, game.steps[len(self._known) :], clock, control or Control())
            self._check_rules(game, move)
            self._known = game.steps[:] if move == RESIGN else game.after([move]).steps
        except IllegalMove as error:
            self._end()
            raise PlayerFailed(f"the program made an illegal move: {error}") from None
        except BaseException:
            self._end()
            raise
        if move == RESIGN:
            return Decision(move, snapshot)
        move = game.decode(game.encode(move))
        return Decision(move, snapshot and replace(snapshot, move=move))

    def close(self) -> None:
        self._end(self.farewell)

    def _check_rules(self, game: Game, move: str) -> None:
        """A program that may never have had our rules does not lose by breaking them."""
        if self.rules_agreed or move == RESIGN or not (reason := game.why_illegal(move)):
            return
        if game.other_rules_allow(move):
            raise Unsuitable(
                f"the program does not follow {game.rules} rules: it played {game.decode(game.encode(move))},"
                f" but {reason}. Set its rules in its own command or configuration, or choose other --rules"
            )

    def _catch_up(self, game: Game) -> None:
        """Leave the program running, with a board from which this game's steps lead on."""
        if self._program is None:
            self._program = Program((self.spec.command or "").replace(SEED_MARK, str(self._seed)))
        if self._board != (game.name, game.options) or game.steps[: len(self._known)] != self._known:
            self._allow(self.timeout)
            self._known = []
            self._set_up(game)
            self._board = (game.name, game.options)

    def _end(self, farewell: str | None = None) -> None:
        program, self._program, self._board = self._program, None, None
        if program:
            program.close(farewell)

    def _allow(self, seconds: float) -> None:
        self._patience, self._deadline = seconds, time.monotonic() + seconds

    def _send(self, text: str) -> None:
        if self._program:
            self._program.send(text)

    def _glance(self) -> str | None:
        """The program's next line, if one comes soon."""
        if not (program := self._program):
            raise PlayerFailed("the program was closed before it answered")
        if time.monotonic() > self._deadline:
            raise PlayerFailed(
                f"the program gave no answer in {self._patience:g} s (see the timeout setting)"
            )
        return program.receive(GLANCE)

    def _line(self) -> str:
        while (line := self._glance()) is None:
            pass
        return line
