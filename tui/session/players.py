"""The players of a game on the screen, each on a thread of its own, and the engine that gives hints."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.factory import create_player
from ...ai.players.player import Control, Player
from ...ai.players.spec import Spec
from ...games import Game, UserError
from ...games.text import COMPILING
from .session import Session
from .specs import adviser_for
from .thinker import Loop, Thinker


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


class PlayerThread:
    """Makes its player ready, and tells it of each new game, before the player is asked anything."""

    def __init__(self, loop: Loop, spec: Spec, seed: int | None = None) -> None:
        self.player = create_player(spec)
        self.thinker = Thinker(loop)
        self.ready = self.compiling = False
        self.seed = seed  # of a new game that the player has yet to hear of
        self._changed: Callable[[], None] = lambda: None

    def prepare(self, game: Game, changed: Callable[[], None], failed: Callable[[UserError], None]) -> None:
        """The last `changed` given is called when a compile begins, and when the player is ready."""
        self._changed = changed
        if self.ready or self.thinker.busy:
            return
        game = game.copy()

        def note(ready: bool) -> None:
            self.ready, self.compiling = ready, not ready
            self._changed()

        def work(control: Control) -> bool:
            self.briefed().prepare(game, lambda: self.thinker.tell(control, note, False))
            return True

        self.thinker.start(work, note, failed=failed)

    def briefed(self) -> Player:
        """The player, for a job on the thinker's thread."""
        seed, self.seed = self.seed, None
        if seed is not None:
            self.player.new_game(seed)
        return self.player

    def ponder(self, game: Game, control: Control) -> None:
        self.briefed().ponder(game, control)

    def interrupt(self) -> None:
        """Drop a search, but let a start-up finish."""
        if self.ready:
            self.thinker.cancel()

    def close(self) -> None:
        self.thinker.start(lambda _: self.player.close())


class Adviser:
    """Hints come from an engine of their own, so they never change what the opponent would play."""

    def __init__(self, host: Host) -> None:
        self.thread = PlayerThread(host, Spec())
        self._host = host
        self._wanted = False

    def advise(self, session: Session, pace: float) -> None:
        spec = adviser_for(session.game, session.seats)
        if self.thread.player.spec.name != spec.name:
            self.thread.close()
            self.thread = PlayerThread(self._host, spec)
        self.thread.player.retune(spec)
        self._wanted = True
        self._search(session, pace)

    def interrupt(self) -> None:
        self.thread.interrupt()
        self._wanted = False

    def _search(self, session: Session, pace: float) -> None:
        host, thread, game = self._host, self.thread, session.game.copy()
        failed = partial(host.say, role="bad")

        def done(snapshot: Snapshot) -> None:
            session.note(snapshot)
            host.show_hint(snapshot, game)

        if not (self._wanted and isinstance(engine := thread.player, Engine)):
            host.redraw()
            return
        host.say(COMPILING if thread.compiling else "Looking for a hint…", "accent")
        if thread.ready:
            report = partial(host.show_search, game=game)
            thread.thinker.start(partial(engine.analyze, game), done, report=report, failed=failed, pace=pace)
        else:
            thread.prepare(game, partial(self._search, session, pace), failed)
