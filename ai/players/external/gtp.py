"""Plays through a program that speaks version 2 of the Go Text Protocol."""

import itertools
import math

from ....games import BLACK, COLORS, NOBODY, PASS, Game, Setup, Turn
from ..player import PlayerFailed, TimeLeft
from .player import ExternalPlayer
from .program import Unsuitable, quoted

CLEANUP = "kgs-genmove_cleanup"


def kgs_name(rules: str) -> str:
    """As `kgs-rules` spells it."""
    return rules.replace("new-zealand", "new_zealand")


class GtpPlayer(ExternalPlayer):
    farewell = "quit\n"
    _timed = False  # whether the program has been told this game's time settings
    _genmove = "genmove"

    def _set_up(self, game: Game) -> None:
        if game.width != game.height:
            raise Unsuitable("GTP has no rectangular boards")
        self._require(f"boardsize {game.width}", f"a {game.width}×{game.width} board")
        self._tell("clear_board")
        if game.komi is not None:
            self._set_komi(game.komi)
        self._timed, self._genmove = False, "genmove"
        self.rules_agreed = not game.rules or self._ask(f"kgs-rules {kgs_name(game.rules)}")[0]
        if not self.rules_agreed:
            self._do_without_rules(game)

    def _do_without_rules(self, game: Game) -> None:
        """`kgs-rules` is an extension, so a program that lacks it has refused nothing."""
        if game.dead_stones_stay:
            if not self._knows(CLEANUP):
                raise Unsuitable(
                    f"the program refused {game.rule_title} rules and lacks {CLEANUP}, so it would lose by"
                    " leaving dead stones on the board; use --rules chinese"
                )
            self._genmove = CLEANUP
            if not self._ask("kgs-rules new_zealand")[0]:  # the nearest that KGS has
                self._ask("kgs-rules chinese")
        elif self._knows("kgs-rules"):
            raise Unsuitable(f"the program refused {game.rules} rules; choose other --rules")

    def _set_komi(self, komi: float) -> None:
        self._require(f"komi {komi:g}", f"a komi of {komi:g}")

    def _ask_move(self, game: Game, news: list[Turn | Setup], clock: TimeLeft | None) -> str:
        for count, step in enumerate(news, len(self._known) + 1):
            if isinstance(step, Setup):
                self._place(game, step)
            elif game.has_ko and not self.rules_agreed:
                if not self._ask(f"play {COLORS[step.color]} {step.move}")[0]:
                    self._lay_out(game, count)
            else:  # some programs make a forced pass themselves, and refuse to be told of it
                forced = step.move == PASS and not game.may_pass
                self._tell(f"play {COLORS[step.color]} {step.move}", optional=forced)
        self._tell_time(COLORS[game.to_move], clock)
        return self._tell(f"{self._genmove} {COLORS[game.to_move]}").lower()

    def _place(self, game: Game, setup: Setup) -> None:
        if NOBODY in setup.stones.values():
            raise PlayerFailed("GTP cannot take stones off the board, as this game's record does")
        handicap = game.handicap > 1 and setup is game.steps[0] and set(setup.stones.values()) == {BLACK}
        if handicap and game.compensated:
            if self._ask(f"set_free_handicap {' '.join(setup.stones)}")[0]:
                return
            if game.compensation:  # as moves, the stones earn White nothing
                self._set_komi((game.komi or 0) + game.compensation)
        for point, color in setup.stones.items():
            self._require(
                f"play {COLORS[color]} {point}", f"the {'handicap' if handicap else 'set-up'} stone {point}"
            )

    def _lay_out(self, game: Game, step_count: int) -> None:
        """Give it the position after a move that its own ko or suicide rule forbids."""
        then = game.copy()
        then.rewind(step_count)
        self._tell("clear_board")
        for point in itertools.product(range(game.width), range(game.height)):
            if (color := then.stone_at(point)) != NOBODY:
                self._tell(f"play {COLORS[color]} {game.move_at(point)}")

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
            if not self._ask(f"time_settings {settings}")[0] and clock is None:
                raise Unsuitable(
                    "the program refused time_settings; leave out time=, and limit it in its command"
                )
            self._timed = True
        self._tell(f"time_left {color} {left}", optional=True)

    def _knows(self, command: str) -> bool:
        return self._ask(f"known_command {command}") == (True, "true")

    def _require(self, command: str, what: str) -> None:
        accepted, answer = self._ask(command)
        if not accepted:
            raise Unsuitable(f"the program refused {what}: {quoted(answer)}")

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
