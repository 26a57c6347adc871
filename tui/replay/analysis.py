"""Live analysis of the position on show, and the count of a finished game."""

from functools import partial

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.external.gtp import GtpPlayer
from ...ai.players.factory import create_analyst
from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...games import Game, Score, UserError
from ...games.text import COMPILING
from ..frame import Frame
from ..game_view import GameView
from ..session.specs import with_chosen
from ..session.thinker import Thinker


class Analysis:
    def __init__(self, frame: Frame, view: GameView, spec: Spec) -> None:
        self.spec = spec
        self._analyst: Engine | GtpPlayer | None = None  # made on first use, which is when a refusal matters
        self.on = False
        self.score: Score | None = None
        self.outcome: str | None = None
        self.thinker = Thinker(frame)
        self._frame, self._view = frame, view
        self._followed: tuple[Game, bool] | None = None

    @property
    def engines(self) -> list[Engine]:
        """Those with a tree to look into."""
        if not self.spec.searches:
            return []
        return [self._analyst if isinstance(self._analyst, Engine) else Engine(self.spec)]

    def close(self) -> None:
        self.thinker.start(lambda _: self._analyst and self._analyst.close())

    def follow(self, game: Game) -> None:
        """Start work on this position, unless that is under way or done."""
        if self._followed and self._followed[0] is game and self._followed[1] == self.on:
            return
        self._followed, self.score, self.outcome = (game, self.on), None, None
        self.thinker.cancel()
        self._view.panel.waiting = "The game is over" if game.is_over() else "Searching"
        show, failed = partial(self._view.show_search, game=game), self._failed
        show(None)
        own = game.copy()  # for the other thread

        def search(control: Control) -> Snapshot:
            analyst = self._analyst = self._analyst or create_analyst(self.spec)
            analyst.retune(with_chosen(self.spec, own.name))
            analyst.prepare(own, lambda: self.thinker.tell(control, self._wait_with, COMPILING))
            budgeted = self.spec.options.keys() & {"sims", "time"}
            return analyst.analyze(own, control, unlimited=not budgeted)

        if game.is_over():
            self.thinker.start(lambda _: (own.score(), own.outcome()), self._counted, failed=failed)
        elif self.on:
            self.thinker.start(search, show, report=show, failed=failed, pace=self._frame.shell.pace)

    def _failed(self, error: UserError) -> None:
        self._wait_with("No analysis")
        self._frame.say(error, "bad")

    def _wait_with(self, words: str) -> None:
        self._view.panel.waiting = words
        self._view.panel.redraw()

    def _counted(self, count: tuple[Score | None, str | None]) -> None:
        self.score, self.outcome = count
        self._frame.redraw()
