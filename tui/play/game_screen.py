"""What playing and watching share: it shows a Session, and hands each turn to whoever has it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.timer import Timer
from textual.widget import Widget

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.external.program import Unsuitable
from ...ai.players.player import Decision
from ...ai.players.spec import Spec
from ...games import BLACK, WHITE, Game, UserError
from ...games.text import COMPILING
from ..board import Overlay
from ..board_screen import BoardScreen
from ..drawn import Lines
from ..graph import ChancesGraph
from ..panel import SearchPanel
from ..session.session import Phase, Session
from ..session.specs import is_same_player
from ..session.thinker import Thinker
from .cards import player_line, score_lines
from .seat import Seat
from .status import status_parts


class GameScreen(BoardScreen):
    """After any change to the session, call `advance`."""

    DEFAULT_CSS = """
    GameScreen #players { height: 2; margin-bottom: 1; }
    GameScreen #score { height: 1fr; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.session = session
        self.paused = False
        self.seats = {color: Seat(self, spec) for color, spec in enumerate(session.seats) if spec}
        self._players = Lines(self._player_lines, id="players")
        self._score = Lines(lambda width, _: score_lines(self.session, self.look, width), id="score")
        self.adviser = Seat(self, Spec())  # for hints, and for compiling a count when no seat has
        self._counter = Thinker(self)
        self._asked: Seat | None = None  # the one that is choosing a move
        self._notice: tuple[str, str] | None = None
        self._tick: Timer | None = None
        self._seed_seats()

    # For subclasses.

    def panel_of(self, color: int) -> SearchPanel:
        return self.panel

    def compose_panels(self) -> Iterable[Widget]:
        yield self.panel
        yield self.graph

    def graph_of(self, judge: int | None) -> ChancesGraph:
        return self.graph

    def may_think(self) -> bool:
        return not self.paused

    def engine_moved(self) -> None:
        self.advance()

    def hint_line(self) -> str:
        """What can be done now that the game is over."""
        return ""

    def parting_lines(self) -> list[str]:
        return []

    # Turns.

    def on_mount(self) -> None:
        self.call_after_refresh(self.advance)  # the board first: loading an engine takes a moment

    def on_unmount(self) -> None:
        self._counter.cancel()
        for seat in (*self.seats.values(), self.adviser):
            seat.close()
        self.shell.farewell += [*self.session.close(), *self.parting_lines()]

    def advance(self) -> None:
        session, phase = self.session, self.session.phase
        if phase is Phase.COUNTING and not self._counter.busy:
            self._count()
        if session.in_play:
            for color, seat in self.seats.items():
                seat.prepare(self.game, self.advance, partial(self._failed, color))
        if phase is Phase.PERSON and not self.paused:
            session.start_turn()
            for seat in self.seats.values():
                if seat.ready and not seat.thinker.busy:
                    seat.thinker.start(partial(seat.ponder, self.game.copy()))
        elif phase is Phase.ENGINE and self._asked is None and self.may_think():
            self._ask(self.game.to_move)
        if session.notice:
            self.say(session.notice, "bad")
            session.notice, self._notice = None, self.status
        self._wind_clock()
        self.redraw()

    def interrupt(self) -> None:
        """Drop all work on the position, which is about to change."""
        self._counter.cancel()
        self._asked = None
        for seat in (*self.seats.values(), self.adviser):
            seat.interrupt()
        self.panel.choose(None)
        self.say("")

    def begin(self, session: Session) -> None:
        """Put away this game, and show the next."""
        self.interrupt()
        self.shell.farewell += self.session.close()
        self.session, self.game = session, session.game
        self._seed_seats()
        self.clear_searches()
        self.advance()

    def clear_searches(self) -> None:
        for panel in self.searched:
            panel.show(None)
        self.searched.clear()

    def set_paused(self, paused: bool) -> None:
        self.paused, clock = paused, self.session.clock
        if self._asked and self._asked.thinker.control:
            self._asked.thinker.control.paused = paused
        if clock and (paused or self._asked):
            clock.run(None if paused else self.game.to_move)
        self.advance()

    def engines(self) -> list[Engine]:
        return [seat.player for seat in self.seats.values() if isinstance(seat.player, Engine)]

    def hold(self) -> Callable[[], object]:
        paused = self.paused
        self.set_paused(True)
        return lambda: self.set_paused(paused)

    def reseat(self, color: int, spec: Spec) -> None:
        """New settings reach a search under way; another engine starts the move afresh."""
        seat, old = self.seats[color], self.session.seats[color]
        self.session.seat(color, spec)
        if old and is_same_player(old, spec, self.game):
            seat.player.retune(spec)
        else:
            self._asked = None if self._asked is seat else self._asked
            seat.close()
            self.seats[color] = Seat(self, spec)
            self.seats[color].seed = self.session.seed + color
        self.advance()

    @property
    def thinking(self) -> Seat | None:
        return self._asked

    @property
    def search_pace(self) -> float:
        """A search is not slowed when nobody can see it, or when its clock would pay."""
        return self.shell.pace if self.shell.panel_shown and not self.session.clock else 0.0

    def _seed_seats(self) -> None:
        for color, seat in self.seats.items():
            seat.seed = self.session.seed + color

    def _ask(self, color: int) -> None:
        seat, game = self.seats[color], self.game.copy()
        if seat.ready:
            self._asked, time_left = seat, self.session.start_turn()
            seat.thinker.start(
                lambda control: seat.briefed().choose(game, control, time_left),
                partial(self._decided, game),
                report=partial(self._reported, game),
                failed=partial(self._failed, color),
                pace=self.search_pace,
            )

    def _reported(self, game: Game, snapshot: Snapshot) -> None:
        panel = self.panel_of(game.to_move)
        if panel is not self.panel:
            self.panel.choose(None)
            self.panel = panel
        self.show_search(snapshot, game)

    def _decided(self, game: Game, decision: Decision) -> None:
        self._asked = None
        if self.status != self._notice:  # old news, which would hide the move
            self.say("")
        self.session.decide(decision)
        if decision.snapshot:
            self._reported(game, decision.snapshot)
        self.engine_moved()

    def _failed(self, color: int, error: UserError) -> None:
        self.interrupt()
        if isinstance(error, Unsuitable):  # no result would be a true one
            self.shell.farewell.append(f"Error: {self.session.seats[color]}: {error}")
            self.app.exit(return_code=1)
            return
        self.session.forfeit(color, str(error))
        self.engine_moved()

    def _count(self) -> None:
        """Making an engine ready also compiles the count's playouts, in a process of their own."""
        if any(seat.ready and seat.player.spec.searches for seat in (*self.seats.values(), self.adviser)):
            game = self.game.copy()  # its playouts are kept, so counting the real game is then quick
            self._counter.start(lambda _: game.outcome(), self._counted)
        else:
            self.adviser.prepare(self.game, self.advance, partial(self.say, role="bad"))

    def _counted(self, _: object) -> None:
        self.session.count()
        self.engine_moved()

    def _wind_clock(self) -> None:
        """Wake when the running clock next shows another second, and not at all if none runs."""
        clock = self.session.clock
        if self._tick:
            self._tick.stop()
        if clock and clock.running is not None:
            self._tick = self.set_timer(clock.left(clock.running) % 1 + 0.01, self._ticked)

    def _ticked(self) -> None:
        self._tick = None
        if self.session.check_time():
            self.interrupt()
            self.engine_moved()
        else:
            self._players.redraw()
            self._wind_clock()

    # Drawing.

    def compose_side(self) -> Iterable[Widget]:
        yield self._players
        yield self._score
        yield from self.compose_panels()

    def redraw(self) -> None:
        super().redraw()
        self._players.redraw()
        self._score.redraw()

    def arrange_parts(self) -> None:
        self._score.display = self.session.score is not None
        super().arrange_parts()
        opinions = self.session.opinions()
        for graph in self.query(ChancesGraph):
            graph.display = self.shell.panel_shown and graph in map(self.graph_of, opinions)
        for judge, values in opinions.items():
            named = None if self.session.people else judge
            self.graph_of(judge).show(values, self.game.sides[BLACK], judge=named)

    def shows_panels(self) -> bool:
        return self.shell.panel_shown and self.session.score is None

    def overlay(self) -> Overlay:
        if self.session.score:
            return Overlay.counted(self.game, self.session.score)
        overlay, searched = super().overlay(), self.searched.get(self.panel)
        if searched and self.game.steps and self.game.steps[:-1] == searched.steps:
            overlay = Overlay(ranks=self.candidates(self.panel.snapshot), stale=True)
        return replace(overlay, hints=self.session.phase is Phase.PERSON)

    def status_text(self) -> Text:
        return self.look.text(*status_parts(self.session, self.status, self._activity(), self.hint_line()))

    def _activity(self) -> str:
        seat = self.seats.get(self.game.to_move)
        if any(each.compiling for each in (*self.seats.values(), self.adviser)):
            return COMPILING
        if self.session.phase is Phase.COUNTING:
            return "Counting…"
        if self.paused:
            return "Paused: Space goes on"
        if self._asked:
            return f"{self.game.sides[self.game.to_move]} is thinking…"
        return "Starting the engine…" if seat and not seat.ready else ""

    def _player_lines(self, width: int, height: int) -> list[Text]:
        return [player_line(self.session, color, self.look, width) for color in (BLACK, WHITE)]
