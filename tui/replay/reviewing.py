"""The review of a whole game: running it, and going through its mistakes."""

from pathlib import Path
from typing import Self

from rich.text import Text

from ...ai.players.player import Control
from ...ai.players.presets import strongest
from ...ai.players.spec import Spec
from ...ai.review import Review, Reviewer, holds_same_games, store, stored
from ...games.text import COMPILING, plural
from ...sgf import Collection, Document, Record, final_game, read
from ..session.preferences import games_folder
from ..session.thinker import Thinker
from .analysing import AnalysingScreen


class ReviewingScreen(AnalysingScreen):
    def __init__(
        self, document: Document, number: int = 1, engine: Spec | None = None, pick: bool = False
    ) -> None:
        super().__init__(document, number, engine, pick)
        self._engine_was_chosen = self.spec is engine
        self._reviewer = Thinker(self)
        self._after_game = self._compiling = False

    @classmethod
    def reviewing(cls, record: Record, path: Path | None, opponent: Spec | None = None) -> Self:
        """For a game just played, whose file is `path`. The review starts at once and is saved there."""
        path = path or games_folder() / f"{record.game_name}.sgf"
        games = Collection(record.text(), path.name)
        saved = holds_same_games(path, games)  # perhaps with an earlier review, which is then shown
        screen = cls(Document(read(path) if saved else games, path, saved))
        screen.opponent, screen._after_game = opponent or screen.opponent, True
        return screen

    @property
    def is_reviewing(self) -> bool:
        return self._reviewer.busy

    def on_mount(self) -> None:
        if self._after_game and stored(self.record) is None:
            self.call_later(self.action_review)

    def on_unmount(self) -> None:
        self._reviewer.cancel()

    def record_opened(self) -> None:
        self._reviewer.cancel()
        super().record_opened()

    def main_line_changed(self) -> None:
        self._reviewer.cancel()
        super().main_line_changed()

    def action_review(self) -> None:
        if self.is_reviewing:
            self.main_line_changed()
            self.arrive()
            self.say("The review is stopped.", "muted")
            return
        game = final_game(self.record, partial=True)
        if not game.history:
            self.say("There is no move to review.", "muted")
            return
        spec = self.spec if self._engine_was_chosen else strongest(game)

        def work(control: Control) -> None:
            def compiling() -> None:
                self._reviewer.tell(control, self._progress, self.review, True)

            for review in Reviewer(spec, control=control).review(game, compiling):
                self._reviewer.tell(control, self._progress, review)

        self.review = Review(str(spec), len(game.history))
        self._reviewer.start(work, self._reviewed, failed=self._failed)
        self.arrive()

    def _progress(self, review: Review, compiling: bool = False) -> None:
        self.review, self._compiling = review, compiling
        self.redraw_review()
        self._status.redraw()

    def _reviewed(self, _: None) -> None:
        assert self.review
        at_rest = self.browser.node is self.record.root and not self.autoplaying and self.is_active
        store(self.record, self.review)
        self.review, self.document.changed = stored(self.record), True
        self.browser.stay_in_record()
        self.arrive()
        if self._after_game and not self.action_save():
            return
        count = len(self.review.mistakes) if self.review else 0
        if count and at_rest:
            self.action_mistake(1)
        else:
            self.say(
                f"The review found {plural(count, 'mistake') if count else 'no mistake'}."
                + " n shows the worst." * bool(count),
                "good",
            )

    def status_text(self) -> Text:
        if not (self.is_reviewing and self.review) or self.status[0]:
            return super().status_text()
        done, total = len(self.review.chances), self.review.moves + 1
        words = COMPILING if self._compiling else f"{done}/{total}"
        return self.look.text(
            ("Reviewing ", "accent"),
            self.look.progress(done / total, 24),
            f" {words}  ",
            ("r stops", "muted"),
        )

    def action_mistake(self, step: int) -> None:
        assert self.review
        mistakes, number = self.review.worst_first(), self.browser.moves_on_main_line
        # From a better line, go on from the mistake that it belongs to.
        here = self.mistake or (None if self.browser.on_main_line else self.review.mistake_at(number + 1))
        index = (mistakes.index(here) + step) % len(mistakes) if here else 0
        mistake = mistakes[index]
        self.go(self.browser.to_move_number(mistake.number, main_line=True))
        self.say(
            f"Mistake {index + 1} of {len(mistakes)}, worst first. b shows the better line.",
            "accent",
        )

    def action_better(self) -> None:
        if mistake := self.mistake:
            self.browser.step(-1)
            self.try_move(mistake.better)
            self.say(
                f"{mistake.better} in place of {mistake.played}. → follows its line, Esc returns.", "good"
            )
