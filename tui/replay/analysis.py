"""Live analysis of the position on show, and the count of a finished game."""

from functools import partial

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...games import Game, Score
from ...games.text import COMPILING
from ..frame import Frame
from ..game_view import GameView
from ..session.thinker import Thinker


class Analysis:
    def __init__(self, frame: Frame, view: GameView, spec: Spec) -> None:
        self.engine = Engine(spec)
        self.on = False
        self.score: Score | None = None
        self.outcome: str | None = None
        self.thinker = Thinker(frame)
        self._frame, self._view = frame, view
        self._followed: tuple[Game, bool] | None = None

    def follow(self, game: Game) -> None:
        """Start work on this position, unless that is under way or done."""
        if self._followed and self._followed[0] is game and self._followed[1] == self.on:
            return
        self._followed, self.score, self.outcome = (game, self.on), None, None
        self.thinker.cancel()
        self._view.panel.waiting = "The game is over" if game.is_over() else "Searching"
        show, failed = partial(self._view.show_search, game=game), partial(self._frame.say, role="bad")
        show(None)
        own = game.copy()  # for the other thread

        def search(control: Control) -> Snapshot:
            self.engine.prepare(own, lambda: self.thinker.tell(control, self._say_compiling))
            budgeted = self.engine.spec.options.keys() & {"sims", "time"}
            return self.engine.analyze(own, control, unlimited=not budgeted)

        if game.is_over():
            self.thinker.start(lambda _: (own.score(), own.outcome()), self._counted, failed=failed)
        elif self.on:
            self.thinker.start(search, show, report=show, failed=failed, pace=self._frame.shell.pace)

    def _say_compiling(self) -> None:
        self._view.panel.waiting = COMPILING
        self._view.panel.redraw()

    def _counted(self, count: tuple[Score | None, str | None]) -> None:
        self.score, self.outcome = count
        self._frame.redraw()
