"""Plays and analyses through a program that speaks version 2 of the Go Text Protocol."""

import itertools
import math
import time

from ....games import BLACK, COLORS, NOBODY, PASS, Game, Setup, Turn
from ....games.text import printable
from ...mcts.snapshot import Snapshot
from ..player import Control, Decision, PlayerFailed, TimeLeft
from ..spec import Spec
from .analysis import DIALECTS, Reading
from .player import GLANCE, ExternalPlayer
from .program import Unsuitable, quoted

CLEANUP = "kgs-genmove_cleanup"
INTERVAL = 10  # centiseconds between lines of analysis
DEFAULT_SECONDS = 1.0  # of analysis. A visit takes a thousand times as long on one machine as on another
QUIET = 1.0  # seconds of silence, beyond its usual pace, after which a program has finished its analysis


def kgs_name(rules: str) -> str:
    """As `kgs-rules` spells it."""
    return rules.replace("new-zealand", "new_zealand")


class GtpPlayer(ExternalPlayer):
    farewell = "quit\n"
    _timed = False  # whether the program has been told this game's time settings
    _genmove = "genmove"

    def __init__(self, spec: Spec, analyst: bool = False) -> None:
        """An `analyst` is asked to `analyze`, and any other to `choose`."""
        super().__init__(spec)
        self._analyst = analyst

    def analyze(self, game: Game, control: Control | None = None, unlimited: bool = False) -> Snapshot:
        """As an Engine's. Stopped before the program has said anything, it has no move."""
        control, options = control or Control(), {} if unlimited else self.spec.options
        sims = options.get("sims")
        seconds = options.get("time", None if sims or unlimited else DEFAULT_SECONDS)
        try:
            self._catch_up(game)
            self._allow(self.timeout)
            if not (dialect := self._dialect("analyze")):
                raise Unsuitable("the program cannot analyse, as it has no kata-analyze or lz-analyze")
            self._tell_steps(game, game.steps[len(self._known) :])
            self._known = game.steps[:]
            reading = Reading(game, self._name(), dialect, sims, seconds)
            while self._listen(f"{dialect}-analyze {COLORS[game.to_move]} {INTERVAL}", reading, control):
                paused = time.monotonic()
                while control.paused and not control.stopped.wait(GLANCE):
                    pass
                reading.began += time.monotonic() - paused
        except BaseException:
            self._end()
            raise
        if not (reading.visits or control.stopped.is_set()):
            raise PlayerFailed("the program ended its analysis with no move that is legal here")
        return reading.snapshot()

    def _listen(self, command: str, reading: Reading, control: Control) -> bool:
        """Have the program search until there is cause to stop it. Returns whether that was a pause."""
        self._allow(self.timeout)
        self._open(command)
        heard, longest_gap, pausing = time.monotonic(), 0.0, False
        while not (control.stopped.is_set() or (pausing := control.paused)):
            visits, line, now = reading.visits, self._glance(), time.monotonic()
            if line == "":
                return False
            if line and reading.read(line):
                heard, longest_gap = now, max(longest_gap, now - heard)
                if reading.visits != visits:
                    self._allow(self.timeout)
                if control.report:
                    control.report(reading.snapshot(done=False))
            quiet = longest_gap and now - heard > QUIET + 3 * longest_gap  # as after a proof
            if reading.visits and (quiet or reading.snapshot().progress >= 1):
                break
        # Any command ends the search. One that has an answer also shows that a silent program is alive.
        self._allow(self.timeout)
        self._send("protocol_version\n")
        while self._line():
            pass
        self._answer()
        return pausing

    def _set_up(self, game: Game) -> None:
        if not self._analyst and "sims" in self.spec.options:
            raise Unsuitable("sims limits only analysis; limit its moves with time, or in its command")
        if not self._analyst and self.spec.options.get("time", 0) % 1:
            raise Unsuitable("time must be a whole number of seconds for a GTP program's moves")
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
        if self._knows("kata-set-rules") and self._ask(f"kata-set-rules {game.rules}")[0]:
            self.rules_agreed = True  # KataGo has more rules than KGS has names for
        elif game.dead_stones_stay:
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

    def _ask_move(
        self, game: Game, news: list[Turn | Setup], clock: TimeLeft | None, control: Control
    ) -> Decision:
        color = COLORS[game.to_move]
        self._tell_steps(game, news)
        self._tell_time(color, clock)
        dialect = control.report and self._genmove != CLEANUP and self._dialect("genmove_analyze")
        if not (dialect and control.report):
            return Decision(self._tell(f"{self._genmove} {color}").lower())
        reading, move = Reading(game, self._name(), dialect, None, self.spec.options.get("time")), None
        self._open(f"{dialect}-genmove_analyze {color} {INTERVAL}")
        while line := self._line():
            if line.startswith("play "):
                move = line.removeprefix("play ").strip().lower()
            elif reading.read(line):
                control.report(reading.snapshot(done=False))
        if move is None:
            raise PlayerFailed("the program ended its search without a move")
        return Decision(move, reading.snapshot() if reading.visits else None)

    def _tell_steps(self, game: Game, news: list[Turn | Setup]) -> None:
        for count, step in enumerate(news, len(self._known) + 1):
            if isinstance(step, Setup):
                self._place(game, step)
            elif game.has_ko and not self.rules_agreed:
                if not self._ask(f"play {COLORS[step.color]} {step.move}")[0]:
                    self._lay_out(game, count)
            else:  # some programs make a forced pass themselves, and refuse to be told of it
                forced = step.move == PASS and not game.may_pass
                self._tell(f"play {COLORS[step.color]} {step.move}", optional=forced)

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

    def _dialect(self, command: str) -> str | None:
        return next((dialect for dialect in DIALECTS if self._knows(f"{dialect}-{command}")), None)

    def _name(self) -> str:
        accepted, name = self._ask("name")
        return (accepted and printable(name)[:20]) or self.spec.name

    def _knows(self, command: str) -> bool:
        return self._ask(f"known_command {command}") == (True, "true")

    def _require(self, command: str, what: str) -> None:
        accepted, answer = self._ask(command)
        if not accepted:
            raise Unsuitable(f"the program refused {what}: {quoted(answer)}")

    def _tell(self, command: str, optional: bool = False) -> str:
        accepted, answer = self._ask(command)
        if not (accepted or optional):
            raise _refusal(command, answer)
        return answer

    def _open(self, command: str) -> None:
        """Begin an answer that goes on until an empty line."""
        self._send(command + "\n")
        if (first := self._first_line())[0] == "?":
            raise _refusal(command, first[1:].strip())

    def _ask(self, command: str) -> tuple[bool, str]:
        """Whether the command succeeded, and the first line of the answer."""
        self._send(command + "\n")
        return self._answer()

    def _answer(self) -> tuple[bool, str]:
        first = self._first_line()
        while self._line():
            pass  # an empty line ends the answer
        return first[0] == "=", first[1:].strip()

    def _first_line(self) -> str:
        while not (first := self._line()).startswith(("=", "?")):
            pass  # banners and chatter
        return first


def _refusal(command: str, answer: str) -> PlayerFailed:
    return PlayerFailed(f"the program refused {command!r}: {quoted(answer)}")
