"""The driver, with no screen: scripted players, and timers that fire when a test says so."""

import queue
import shlex
import sys
from dataclasses import dataclass, field

import pytest

from mctsplay.ai.players.external.program import Unsuitable
from mctsplay.ai.players.player import Decision, Player, PlayerFailed
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.players.time_control import TimeControl
from mctsplay.games import BLACK, WHITE, Go, TicTacToe
from mctsplay.tui.session import thinker
from mctsplay.tui.session.driver import NOTE_MOVES, Driver
from mctsplay.tui.session.session import Phase, Session

ENGINE = Spec.parse("random")


@dataclass(eq=False)
class Timer:
    callback: object
    running: list

    def stop(self):
        if self in self.running:
            self.running.remove(self)


@dataclass
class Host:
    calls: queue.Queue = field(default_factory=queue.Queue)
    timers: list = field(default_factory=list)
    message: str = ""
    aborted: bool = False

    def call_later(self, callback):
        self.calls.put(callback)

    def set_timer(self, delay, callback):
        self.timers.append(Timer(callback, self.timers))
        return self.timers[-1]

    def say(self, message, role="plain"):
        self.message = str(message)

    def abort(self):
        self.aborted = True

    def search_pace(self):
        return 0

    def _ignore(self, *arguments, **named):
        pass

    redraw = show_search = show_hint = interrupted = _ignore

    def until(self, condition, timers=False):
        while not condition():
            if timers and self.timers:
                self.timers.pop(0).callback()
            else:
                self.calls.get(timeout=60)()


class Scripted(Player):
    """Plays the first legal move, unless it is given something else to do."""

    def __init__(self, spec):
        super().__init__(spec)
        self.seeds, self.pondered = [], queue.Queue()
        self.answer = lambda game, control: game.legal_moves()[0]

    def new_game(self, seed):
        self.seeds.append(seed)

    def choose(self, game, control=None, clock=None):
        return Decision(self.answer(game, control))

    def ponder(self, game, control):
        self.pondered.put((len(game.history), control))
        control.stopped.wait()


@pytest.fixture
def drive(monkeypatch):
    drivers = []

    def start(seats=(None, ENGINE), game=None, control=None, player=Scripted, **options):
        if player:
            monkeypatch.setattr(thinker, "create_player", player)
        host = Host()
        drivers.append(driver := Driver(Session.new(game or TicTacToe(), seats, 7, control), host, **options))
        driver.advance()
        host.until(lambda: all(thread.ready for thread in driver.threads.values()))
        return driver, host

    yield start
    for driver in drivers:
        driver.close()


def moves(driver):
    return [turn.move for turn in driver.session.game.history]


def slowly(game, control):
    control.stopped.wait()
    return game.legal_moves()[0]


def test_an_engine_ponders_on_the_persons_time_and_answers_on_its_own(drive):
    driver, host = drive()
    player = driver.threads[WHITE].player
    seen, control = player.pondered.get(timeout=60)
    driver.pick("z9")
    assert seen == 0 and not control.stopped.is_set() and "z9" in host.message
    driver.pick("b2")
    host.until(lambda: driver.session.phase is Phase.PERSON)
    assert control.stopped.is_set() and len(moves(driver)) == 2
    assert player.pondered.get(timeout=60)[0] == 2 and player.seeds == [7 + WHITE]


def test_a_person_cannot_move_for_an_engine_but_can_hurry_it(drive):
    driver, host = drive()
    driver.threads[WHITE].player.answer = slowly
    driver.pick("b2")
    driver.pick("c3")
    assert moves(driver) == ["b2"] and "O's turn" in host.message
    driver.go()
    host.until(lambda: len(moves(driver)) == 2)


def test_an_answer_to_a_move_that_was_taken_back_is_dropped(drive):
    driver, host = drive()
    driver.pick("b2")
    answer = host.calls.get(timeout=60)
    driver.undo()
    answer()
    assert moves(driver) == [] and driver.thinking is None


@pytest.mark.parametrize(("error", "result"), [(PlayerFailed, "B+F"), (Unsuitable, None)])
def test_a_player_that_fails_forfeits_unless_it_could_never_have_played(drive, error, result):
    def fail(game, control):
        raise error("it broke")

    driver, host = drive()
    driver.threads[WHITE].player.answer = fail
    driver.pick("b2")
    host.until(lambda: driver.thinking is None)
    assert driver.session.record().result == result and host.aborted == (result is None)
    assert "it broke" in driver.close()[0]


def test_a_clock_stops_during_a_hold_and_loses_the_game_at_zero(drive):
    driver, host = drive((None, None), TicTacToe().after(["b2"]), TimeControl(600))
    clock = driver.session.clock
    driver.hold()
    assert clock.running is None and not host.timers
    clock.banked[WHITE] = 0
    driver.release()
    host.until(lambda: driver.session.ending, timers=True)
    assert driver.session.ending.result == "B+T"


def test_two_engines_wait_between_moves_and_step_one_at_a_time(drive):
    driver, host = drive((ENGINE, ENGINE))
    host.until(lambda: moves(driver))
    assert driver.thinking is None and len(host.timers) == 1
    driver.step()
    host.until(lambda: driver.paused and not host.timers, timers=True)
    assert len(moves(driver)) == 2 and driver.thinking is None


def test_a_series_changes_colours_and_seeds(drive):
    driver, host = drive((ENGINE, ENGINE), games=2)
    first = driver.threads[BLACK].player
    host.until(lambda: sum(driver.series.points) == 2, timers=True)
    assert driver.threads[WHITE].player is first and first.seeds == [7, driver.session.seed + WHITE]
    assert driver.close()[-1] == "Score: random 1–1 random"


# It always passes, and has never heard of kgs-rules.
KNOWS_NO_RULES = """
import sys
for line in sys.stdin:
    command = line.split()[0]
    print({"kgs-rules": "? unknown command", "genmove": "= pass"}.get(command, "= false") + "\\n", flush=True)
    if command == "quit":
        break
"""


def test_it_says_when_a_program_has_not_confirmed_the_rules(drive, tmp_path):
    (script := tmp_path / "program.py").write_text(KNOWS_NO_RULES)
    program = Spec.parse(f"gtp:{shlex.join([sys.executable, '-S', str(script)])}")
    driver, host = drive((ENGINE, program), Go(9), player=None)
    host.until(lambda: len(moves(driver)) == 2, timers=True)
    assert host.message == "White has not confirmed chinese rules; the game stops if it breaks them"
    host.until(lambda: len(moves(driver)) > NOTE_MOVES + 1, timers=True)
    assert host.message == ""
