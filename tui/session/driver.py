"""Hands each turn of a session to whoever has it: asking engines, pondering, clocks, forfeits and series."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.external.player import ExternalPlayer
from ...ai.players.external.program import Unsuitable
from ...ai.players.player import Control, Decision
from ...ai.players.spec import Spec
from ...games import BLACK, WHITE, Game, IllegalMove, UserError
from ...games.text import COMPILING, printable
from .session import Phase, Series, Session
from .specs import adviser_for, choice_of, is_same_player, with_chosen
from .thinker import Loop, PlayerThread, Thinker

DEFAULT_DELAY = 0.3  # seconds between the moves of two engines
BETWEEN_GAMES = 8  # delays, to take in the result
NOTE_MOVES = 8  # for which a note on a program's rules stays in view


class Timer(Protocol):
    def stop(self) -> None: ...


class Host(Loop, Protocol):
    """What shows a game: a screen, or a stand-in in a test. It is called only on its own loop."""

    message: str  # what it last said

    def say(self, message: object, role: str = "plain") -> None: ...
    def redraw(self) -> None: ...
    def show_search(self, snapshot: Snapshot, game: Game) -> None: ...
    def show_hint(self, snapshot: Snapshot, game: Game) -> None: ...
    def set_timer(self, delay: float, callback: Callable[[], Any], /) -> Timer: ...
    def search_pace(self) -> float: ...  # the seconds over which to show a quick search
    def interrupted(self, forget_searches: bool) -> None: ...  # the position changes, by no engine's move
    def abort(self) -> None: ...  # the game cannot go on, and `Driver.close` will say why


class Driver:
    """Call `advance` to begin, and after changing the session in any way that is not a method here."""

    def __init__(self, session: Session, host: Host, games: int = 1, delay: float = DEFAULT_DELAY) -> None:
        """`games` and `delay` are for two engines."""
        self.session, self.series, self.delay = session, Series(games), delay
        self.threads = {
            color: PlayerThread(host, spec, session.seed + color)
            for color, spec in enumerate(session.seats)
            if spec
        }
        self.thinking: PlayerThread | None = None  # the one that is choosing a move
        self.paused = False
        self._host = host
        self._adviser: Engine | None = None  # hints have their own, so they never change an opponent's play
        self._helper = Thinker(host)  # for a hint, or for the count
        self._stepping = False  # pause again after this move
        self._paused_before_hold: bool | None = None
        self._tick: Timer | None = None  # for the running clock
        self._wait: Timer | None = None  # between the moves of two engines
        self._notice, self._notice_moves = (
            "",
            0.0,
        )  # a message, and the engines' moves that it has yet to outlast
        self._farewell: list[str] = []

    # Where it stands.

    @property
    def compiling(self) -> bool:
        return any(thread.compiling for thread in self.threads.values())

    @property
    def more_games(self) -> bool:
        return self.session.phase is Phase.OVER and self.series.number < self.series.length

    @property
    def engines(self) -> list[Engine]:
        """Those with a tree to look into. The adviser comes first, once it has been used."""
        players = (self._adviser, *(thread.player for thread in self.threads.values()))
        return [player for player in players if isinstance(player, Engine)]

    def standing(self, longest_name: int | None = None) -> str:
        """Of the series. The first player is named first, whichever colour it has now."""
        names = [printable(self.session.name(color)) for color in self.series.colors]
        if longest_name:
            names = [name if len(name) <= longest_name else name[: longest_name - 1] + "…" for name in names]
        return "{} {:g}–{:g} {}".format(names[0], *self.series.points, names[1])

    @property
    def _pace(self) -> float:
        """A search is not slowed when its clock would pay."""
        return 0.0 if self.session.clock else self._host.search_pace()

    # What a person asks for.

    def pick(self, move: str) -> None:
        """Play a person's move, or in a count mark a group dead or alive."""
        session, game = self.session, self.session.game
        if session.phase is Phase.ENGINE:
            self._host.say(f"It is {game.sides[game.to_move]}'s turn; g has it move now")
            return
        try:
            if session.phase is Phase.PERSON:
                game.after([move])  # an illegal move must disturb nothing
                self._interrupt()
                self.paused = False
                session.play(move)
            else:
                self._host.say("")
                session.toggle_dead(move)
        except IllegalMove as error:
            self._host.say(error, "bad")
        self.advance()

    def hint(self) -> None:
        session, host, game = self.session, self._host, self.session.game.copy()
        if session.phase is not Phase.PERSON:
            host.say("A hint is for your own turn")
            return
        spec = adviser_for(game, session.seats)
        adviser = self._adviser = self._adviser or Engine(spec)
        adviser.retune(spec)
        looking = partial(host.say, "Looking for a hint…", "accent")

        def search(control: Control) -> Snapshot:
            adviser.prepare(game, partial(self._helper.tell, control, host.say, COMPILING, "accent"))
            self._helper.tell(control, looking)
            return adviser.analyze(game, control)

        def found(snapshot: Snapshot) -> None:
            session.note(snapshot)
            host.show_hint(snapshot, game)

        looking()
        report, failed = partial(host.show_search, game=game), partial(host.say, role="bad")
        self._helper.start(search, found, report=report, failed=failed, pace=self._pace / 2)

    def go(self) -> None:
        """Finish the search under way now, or reopen a game that has ended."""
        if self._helper.busy:
            self._helper.hurry()
        elif self.session.can_play_on:
            self._interrupt()
            self.paused = False
            self.session.play_on()
            self.advance()
        elif self.thinking and self.thinking.player.spec.command:
            self._host.say("Another program cannot be hurried")
        elif self.thinking:
            self.thinking.thinker.hurry()

    def undo(self) -> None:
        """Two engines are left paused, or they would play the move again."""
        self._stop_waiting()
        self._stepping = False
        if self.session.can_undo:
            self._interrupt(forget_searches=True)
            self.session.undo()
            self.set_paused(not self.session.people)
        else:
            self._host.say("There is no move to take back")
            self.set_paused(self.paused or not self.session.people)

    def resign(self) -> None:
        if self.session.in_play:
            self._interrupt()
            self.session.give_up()
            self.advance()

    def next_game(self) -> None:
        """Put away this game, and begin another. Two engines change colours."""
        swap = not self.session.people
        self._stop_waiting()
        self._interrupt(forget_searches=True)
        if swap:
            self.series.next_game()
            self.threads = {BLACK: self.threads[WHITE], WHITE: self.threads[BLACK]}
        self._farewell += self.session.close()
        self.session, self.paused = self.session.again(swap), False
        for color, thread in self.threads.items():
            thread.seed = self.session.seed + color
        self.advance()

    def reseat(self, color: int, spec: Spec) -> None:
        """New settings reach a search under way; another engine starts the move afresh."""
        thread, old = self.threads[color], self.session.seats[color]
        if not old or choice_of(old) != choice_of(spec):
            spec = with_chosen(spec, self.session.game.name)
        self.session.seat(color, spec)
        if old and is_same_player(old, spec, self.session.game):
            thread.player.retune(spec)
        else:
            self.thinking = None if self.thinking is thread else self.thinking
            thread.close()
            self.threads[color] = PlayerThread(self._host, spec, self.session.seed + color)
        self.advance()

    def close(self) -> list[str]:
        """Stop every thread and save. Returns what to tell the user."""
        self._helper.cancel()
        self._adviser = None  # which frees its tree
        for thread in self.threads.values():
            thread.close()
        score = [f"Score: {self.standing()}"] if self.series.length > 1 else []
        return [*self._farewell, *self.session.close(), *score]

    # Pausing and speed.

    def set_paused(self, paused: bool) -> None:
        self.paused, clock = paused, self.session.clock
        if self.thinking:
            self.thinking.thinker.set_paused(paused)
        if clock and (paused or self.thinking):
            clock.run(None if paused else self.session.game.to_move)
        self.advance()

    def toggle_pause(self) -> None:
        self._stepping = False
        self._host.say("")
        self.set_paused(not self.paused and (self.session.in_play or not self.session.people))
        if self.more_games and not self.paused:
            self.next_game()

    def step(self) -> None:
        """Play one move, and then pause."""
        self._stop_waiting()
        self._stepping = True
        if self.more_games:
            self.next_game()
        self.set_paused(False)

    def hold(self) -> None:
        """Stand still until `release`."""
        self._paused_before_hold = self.paused
        self.set_paused(True)

    def release(self) -> None:
        paused, self._paused_before_hold = self._paused_before_hold, None
        if paused is not None:
            self.set_paused(paused)

    def pace_changed(self) -> None:
        if self.thinking and self.thinking.thinker.control:
            self.thinking.thinker.control.pace = self._pace

    def set_delay(self, seconds: float) -> None:
        self.delay = seconds
        if self._wait and self.session.in_play:
            self._start_waiting(seconds)

    # Turns.

    def advance(self) -> None:
        """Start whatever work the session's phase calls for, unless it is under way."""
        session, phase = self.session, self.session.phase
        self.series.note(session.ending)
        if phase is Phase.COUNTING and not self._helper.busy:
            self._count()
        if session.in_play:
            for color, thread in self.threads.items():
                thread.prepare(session.game, self._prepared, partial(self._failed, color))
        if phase is Phase.PERSON and not self.paused:
            session.start_turn()
            for thread in self.threads.values():
                if thread.ready and not thread.thinker.busy:
                    thread.thinker.start(partial(thread.ponder, session.game.copy()))
        elif phase is Phase.ENGINE and not (self.thinking or self.paused or self._wait):
            self._ask(session.game.to_move)
        if session.notice:
            self._warn(session.notice, math.inf)
            session.notice = None
        self._wind_clock()
        self._host.redraw()

    def _warn(self, notice: str, moves: float) -> None:
        self._host.say(notice, "bad")
        self._notice, self._notice_moves = self._host.message, moves

    def _prepared(self) -> None:
        game = self.session.game
        sides = [
            game.sides[color]
            for color, thread in self.threads.items()
            if thread.ready and isinstance(thread.player, ExternalPlayer) and not thread.player.rules_agreed
        ]
        if sides:
            who, which = (f"{sides[0]} has not", "it") if len(sides) == 1 else ("Neither has", "one")
            self._warn(
                f"{who} confirmed {game.rules} rules; the game stops if {which} breaks them", NOTE_MOVES
            )
        self.advance()

    def _ask(self, color: int) -> None:
        thread, game = self.threads[color], self.session.game.copy()
        if thread.ready:
            self.thinking, time_left = thread, self.session.start_turn()
            thread.thinker.start(
                lambda control: thread.briefed().choose(game, control, time_left),
                partial(self._decided, game),
                report=partial(self._host.show_search, game=game),
                failed=partial(self._failed, color),
                pace=self._pace,
            )

    def _decided(self, game: Game, decision: Decision) -> None:
        self.thinking = None
        self._notice_moves -= 1
        if (
            self._host.message != self._notice or self._notice_moves < 0
        ):  # old news, which would hide the move
            self._host.say("")
        self.session.decide(decision)
        if decision.snapshot:
            self._host.show_search(decision.snapshot, game)
        self._turn_ended()

    def _failed(self, color: int, error: UserError) -> None:
        self._interrupt()
        if isinstance(error, Unsuitable):  # no result would be a true one
            self._farewell.append(f"Error: {self.session.seats[color]}: {error}")
            self._host.abort()
        else:
            self.session.forfeit(color, str(error))
            self._turn_ended()

    def _count(self) -> None:
        """Making an engine ready also compiles the count's playouts, in a process of their own."""
        host = self._host
        game = self.session.game.copy()  # its playouts are kept, so counting the real game is then quick
        compiled = any(thread.ready and thread.player.spec.searches for thread in self.threads.values())

        def count(control: Control) -> None:
            if not compiled:
                Engine(Spec()).prepare(
                    game, partial(self._helper.tell, control, host.say, COMPILING, "accent")
                )
            game.outcome()

        def counted(_: None) -> None:
            if host.message == COMPILING:
                host.say("")
            self.session.count()
            self._turn_ended()

        self._helper.start(count, counted, failed=partial(host.say, role="bad"))

    def _interrupt(self, forget_searches: bool = False) -> None:
        """Drop all work on the position, which is about to change."""
        self._helper.cancel()
        self.thinking = None
        for thread in self.threads.values():
            thread.interrupt()
        self._host.interrupted(forget_searches)

    def _turn_ended(self) -> None:
        phase = self.session.phase
        if self._stepping and phase is not Phase.COUNTING:
            self.paused, self._stepping = True, False
        if not self.session.people:
            self._start_waiting(self.delay * (BETWEEN_GAMES if phase is Phase.OVER else 1))
        self.advance()

    # Timers.

    def _start_waiting(self, seconds: float) -> None:
        """Even with no delay, a timer lets keys in between the moves."""
        self._stop_waiting()
        self._wait = self._host.set_timer(max(seconds, 0.001), self._waited)

    def _stop_waiting(self) -> None:
        if self._wait:
            self._wait.stop()
        self._wait = None

    def _waited(self) -> None:
        self._wait = None
        if self.more_games and not self.paused:
            self.next_game()
        else:
            self.advance()

    def _wind_clock(self) -> None:
        """Wake when the running clock next shows another second, and not at all if none runs."""
        clock = self.session.clock
        if self._tick:
            self._tick.stop()
        if clock and clock.running is not None:
            self._tick = self._host.set_timer(clock.left(clock.running) % 1 + 0.01, self._ticked)

    def _ticked(self) -> None:
        self._tick = None
        if self.session.check_time():
            self._interrupt()
            self._turn_ended()
        else:
            self._host.redraw()
            self._wind_clock()
