"""Plays through a program that speaks Gomocup's protocol."""

import re

from ....games import NOBODY, BadOption, Game, Gomoku, Setup, Turn
from ..player import Control, Decision, PlayerFailed, TimeLeft
from .player import ExternalPlayer
from .program import Unsuitable, quoted

RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4}
DEFAULT_SECONDS = 5.0  # a move, with no limit given; left alone, brains take half a minute
LIMITS = {"nodes": "max_node", "depth": "max_depth"}  # settings, and the common extensions that carry them
POINT = re.compile(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})")


class PbrainPlayer(ExternalPlayer):
    farewell = "END\r\n"
    _about = ""  # the brain's answer to ABOUT, if it has one

    def _set_up(self, game: Game) -> None:
        if not isinstance(game, Gomoku):
            raise BadOption(f"pbrain programs play Gomoku, not {game.title}")
        square = game.width == game.height
        start = f"START {game.width}" if square else f"RECTSTART {game.width},{game.height}"
        self._about = ""
        self._tell("ABOUT", start)
        while not (answer := self._answer()).upper().startswith("OK"):
            if answer.upper().startswith("ERROR"):
                raise Unsuitable(f"the program refused {start!r}: {quoted(answer)}")
            if "name=" in answer:
                self._about = answer
        options = self.spec.options
        limits = {key: options[name] for name, key in LIMITS.items() if name in options}
        seconds = options.get("time", self.timeout if limits else min(DEFAULT_SECONDS, self.timeout / 2))
        info = {
            "rule": RULE_CODES[game.rules or ""],
            "timeout_match": 0,
            "timeout_turn": round(1000 * seconds),
        }
        self.rules_agreed = not info["rule"]  # INFO gets no answer, and a brain is free to ignore it
        self._tell(*(f"INFO {key} {value}" for key, value in (info | limits).items()))

    def _catch_up(self, game: Game) -> None:
        # Only the opponent's one move can be told to a brain in mid-game. For more, begin a new process,
        # which unlike RESTART every brain supports.
        in_step = self._board and game.steps[:-1] == self._known and self._last_point(game)
        if self._known and not in_step:
            self.close()
        super()._catch_up(game)

    def _ask_move(
        self, game: Game, news: list[Turn | Setup], clock: TimeLeft | None, control: Control
    ) -> Decision:
        self._await_attention()
        if clock:
            left = int(1000 * clock.seconds)
            self._tell(*([] if self._known else [f"INFO timeout_match {left}"]), f"INFO time_left {left}")
        if self._known:
            self._tell(f"TURN {self._last_point(game)}")
        elif news:
            self._tell("BOARD", *_stones(game), "DONE")
        else:
            self._tell("BEGIN")
        answer = self._move_answer()
        if answer.upper().startswith("SUGGEST"):
            self._tell("PLAY" + answer[len("SUGGEST") :])
            answer = self._move_answer()
        refused = not self._known and answer.upper().startswith(("ERROR", "UNKNOWN"))
        if refused and (not self.rules_agreed or "rule" in answer.lower()):
            raise Unsuitable(f"the program refused to play by {game.rules} rules: {quoted(answer)}")
        if not (point := POINT.fullmatch(answer)):
            raise PlayerFailed(f"the program answered {quoted(answer)} when asked for a move")
        return Decision(game.move_at((int(point[1]), int(point[2]))))

    def _await_attention(self) -> None:
        """Some brains drop what they are sent just after a move. Ask ABOUT until it is heard."""
        while self._about and self._known:
            self._tell("ABOUT")
            while (line := self._glance()) is not None:
                if line == self._about:
                    return

    @staticmethod
    def _last_point(game: Game) -> str | None:
        last = game.steps[-1] if game.steps else None
        point = game.point_of(last.move) if isinstance(last, Turn) and last.color != game.to_move else None
        return point and f"{point[0]},{point[1]}"

    def _tell(self, *lines: str) -> None:
        self._send("".join(f"{line}\r\n" for line in lines))

    def _answer(self) -> str:
        while not (line := self._line()) or line.upper().startswith(("MESSAGE", "DEBUG")):
            pass
        return line

    def _move_answer(self) -> str:
        while (answer := self._answer()) in (self._about, "OK"):
            pass
        return answer


def _stones(game: Game) -> list[str]:
    """BOARD's lines: 1 for the mover's stones and 2 for the others, in the order played, as renju needs."""
    placed = (step.stones if isinstance(step, Setup) else [step.move] for step in game.steps)
    points = dict.fromkeys(point for moves in placed for move in moves if (point := game.point_of(move)))
    colors = ((point, game.stone_at(point)) for point in points)
    return [f"{x},{y},{1 if color == game.to_move else 2}" for (x, y), color in colors if color != NOBODY]
