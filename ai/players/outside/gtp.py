"""Plays through a program that speaks version 2 of the Go Text Protocol."""

import math

from ....games import BLACK, COLORS, NOBODY, PASS, Game, Setup, Turn
from ..player import PlayerFailed, TimeLeft
from .player import OutsidePlayer
from .program import Unsuitable, quoted


class GtpPlayer(OutsidePlayer):
    farewell = "quit\n"
    _timed = False  # whether the program has been told this game's time settings

    def _set_up(self, game: Game) -> None:
        if game.width != game.height:
            raise Unsuitable("GTP has no rectangular boards")
        accepted, answer = self._ask(f"boardsize {game.width}")
        if not accepted:
            raise Unsuitable(f"the program refused a {game.width}×{game.width} board: {quoted(answer)}")
        self._tell("clear_board")
        if game.komi is not None:
            self._tell(f"komi {game.komi:g}")
        if game.rules:  # an extension, so it may well be refused
            self._tell(f"kgs-rules {game.rules}", optional=True)
        self._timed = False

    def _ask_move(self, game: Game, news: list[Turn | Setup], clock: TimeLeft | None) -> str:
        for step in news:
            if isinstance(step, Setup):
                self._place(step, handicap=game.handicap > 1 and step is game.steps[0])
            else:  # some programs make a forced pass themselves, and refuse to be told of it
                forced = step.move == PASS and not game.may_pass
                self._tell(f"play {COLORS[step.color]} {step.move}", optional=forced)
        self._tell_time(COLORS[game.to_move], clock)
        return self._tell(f"genmove {COLORS[game.to_move]}").lower()

    def _place(self, setup: Setup, handicap: bool) -> None:
        if NOBODY in setup.stones.values():
            raise PlayerFailed("GTP cannot take stones off the board, as this game's record does")
        if handicap and set(setup.stones.values()) == {BLACK}:
            accepted, _ = self._ask(f"set_free_handicap {' '.join(setup.stones)}")
            if accepted:
                return
        for point, color in setup.stones.items():
            self._tell(f"play {COLORS[color]} {point}")

    def _tell_time(self, color: str, clock: TimeLeft | None) -> None:
        """GTP counts whole seconds. A time for each move is a byo-yomi period of one stone."""
        if "time" in self.spec.options:
            seconds = math.ceil(min(self.spec.options["time"], clock.seconds if clock else math.inf))
            settings, left = f"0 {seconds} 1", f"{seconds} 1"
        elif clock:
            settings, left = f"{math.ceil(clock.seconds)} 0 0", f"{int(clock.seconds)} {clock.moves or 0}"
        else:
            return
        if not self._timed:
            self._tell(f"time_settings {settings}", optional=clock is not None)
            self._timed = True
        self._tell(f"time_left {color} {left}", optional=True)

    def _tell(self, command: str, optional: bool = False) -> str:
        accepted, answer = self._ask(command)
        if not (accepted or optional):
            raise PlayerFailed(f"the program refused {command!r}: {quoted(answer)}")
        return answer

    def _ask(self, command: str) -> tuple[bool, str]:
        """Whether the command succeeded, and the first line of the answer."""
        self._send(command + "\n")
        while not (first := self._line()).startswith(("=", "?")):
            pass  # banners and chatter
        while self._line():
            pass  # an empty line ends the answer
        return first[0] == "=", first[1:].strip()
