"""Live analysis of the position on show, and the count of a finished game."""

from collections.abc import Callable
from dataclasses import replace

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...games import Game, Score, UserError
from ...games.text import COMPILING
from ...sgf import Document
from ..board import Overlay
from ..session.thinker import Thinker
from .editing import EditingScreen


class AnalysingScreen(EditingScreen):
    def __init__(
        self, document: Document, number: int = 1, engine: Spec | None = None, pick: bool = False
    ) -> None:
        """`engine` is the opponent for playing on, and analyses too if it is one of our searches."""
        super().__init__(document, number, pick)
        self.opponent = engine or Spec()
        self.spec = self.opponent if self.opponent.searches else Spec()
        self.engine = Engine(self.spec)
        self.score: Score | None = None
        self.outcome: str | None = None
        self._thinker = Thinker(self)
        self._worked_on: tuple[Game, bool] | None = None

    def engines(self) -> list[Engine]:
        return [self.engine]

    def hold(self) -> Callable[[], object]:
        control = self._thinker.control or Control()
        control.paused = True
        return lambda: setattr(control, "paused", False)

    def on_unmount(self) -> None:
        self._thinker.cancel()

    def action_analyse(self) -> None:
        if self.autoplaying:
            self.go(None)
            return
        self.analysing = not self.analysing
        self.shell.panel_shown |= self.analysing
        self.arrive()

    def position_shown(self) -> None:
        game = self.game
        if self._worked_on and self._worked_on[0] is game and self._worked_on[1] == self.analysing:
            return
        self._worked_on, self.score, self.outcome = (game, self.analysing), None, None
        self._thinker.cancel()
        self.panel.waiting = "The game is over" if game.is_over() else "Searching"
        self.show_search(None, game)
        own = game.copy()  # for the other thread

        def count(_: Control) -> tuple[Score | None, str | None]:
            return own.score(), own.outcome()

        def search(control: Control) -> Snapshot:
            self.engine.prepare(own, lambda: self._thinker.tell(control, self._say_compiling))
            budgeted = self.spec.options.keys() & {"sims", "time"}
            return self.engine.analyze(own, control, unlimited=not budgeted)

        def show(snapshot: Snapshot) -> None:
            self.show_search(snapshot, game)

        if game.is_over():
            self._thinker.start(count, self._counted, failed=self._failed)
        elif self.analysing:
            self._thinker.start(search, show, report=show, failed=self._failed, pace=self.shell.pace)

    def _say_compiling(self) -> None:
        self.panel.waiting = COMPILING
        self.panel.redraw()

    def _counted(self, count: tuple[Score | None, str | None]) -> None:
        self.score, self.outcome = count
        self.redraw()

    def _failed(self, error: UserError) -> None:
        self.say(error, "bad")
        self.redraw()

    def standing(self) -> list[tuple[str, str]]:
        """The count is given only where it adds to what the record says."""
        parts, counted = super().standing(), self.outcome and self.in_words(self.outcome)
        if self.score and self.score.in_doubt:
            parts.append((f"{self.score.open_border}, so there is no count.", "plain"))
        elif counted and not any(f": {counted}. " in words for words, _ in parts):
            rules = f"{self.score.rules} rules" if self.score else "the rules"
            parts.append((f"By {rules}: {counted}.", "plain"))
        return parts

    def overlay(self) -> Overlay:
        overlay, score, game = super().overlay(), self.score, self.game
        if not score:
            return overlay
        counted = Overlay.counted(game, score)
        return replace(
            overlay, territory=counted.territory, dead=counted.dead, marks={**counted.marks, **overlay.marks}
        )
