"""The review of a whole game: running it, and going through its mistakes."""

from collections.abc import Callable

from rich.text import Text

from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...ai.review import Mistake, Review, Reviewer, store, stored
from ...games import UserError
from ...games.text import COMPILING, plural
from ...sgf import Record, final_game
from ..frame import Frame
from ..session.session import Seats
from ..session.specs import judge_for, with_chosen
from ..session.thinker import Thinker
from .reader import Reader


class Reviewing:
    def __init__(self, frame: Frame, reader: Reader, spec: Spec | None) -> None:
        """With no `spec`, the game's strongest engine reviews."""
        self.review: Review | None = None
        self.thinker = Thinker(frame)
        self.save: Callable[[], bool] | None = None  # set it to have each new review saved at once
        self.seats: Seats = ()  # of a game that has just been played
        self._frame, self._reader, self._spec = frame, reader, spec
        self._record: Record | None = None  # the one that `review` is of
        self._compiling = False

    @property
    def mistake(self) -> Mistake | None:
        """The one that the last move was."""
        browser = self._reader.browser
        if self.review and browser.node.is_move and browser.on_main_line:
            return self.review.mistake_at(browser.cursor.move_number)
        return None

    def follow(self, record: Record) -> None:
        if record is not self._record:
            self.reload()

    def reload(self) -> None:
        """Drop any review under way for the one that the record holds, if that still fits its main line."""
        self.thinker.cancel()
        self._record = self._reader.record
        self.review = stored(self._record)

    def toggle(self) -> None:
        if self.thinker.busy:
            self.reload()
            self._reader.arrive()
            self._frame.say("The review is stopped.", "muted")
            return
        game = final_game(self._reader.record, partial=True)
        if not game.history:
            self._frame.say("There is no move to review.", "muted")
            return
        spec = with_chosen(self._spec, game.name) if self._spec else judge_for(game, self.seats)

        def work(control: Control) -> None:
            def compiling() -> None:
                self.thinker.tell(control, self._progress, self.review, True)

            for review in Reviewer(spec, control=control).review(game, compiling):
                self.thinker.tell(control, self._progress, review)

        self.review = Review(str(spec), len(game.history))
        self.thinker.start(work, self._finished, failed=self._failed)
        self._reader.arrive()

    def progress_text(self) -> Text:
        assert self.review
        look, done, total = self._frame.look, len(self.review.chances), self.review.moves + 1
        words = COMPILING if self._compiling else f"{done}/{total}"
        bar = look.progress(done / total, 24)
        return look.text(("Reviewing ", "accent"), bar, f" {words}  ", ("r stops", "muted"))

    def show_mistake(self, step: int) -> None:
        assert self.review
        browser, mistakes = self._reader.browser, self.review.worst_first()
        # From a better line, go on from the mistake that it belongs to.
        here = (
            self.mistake if browser.on_main_line else self.review.mistake_at(browser.moves_on_main_line + 1)
        )
        index = (mistakes.index(here) + step) % len(mistakes) if here else 0
        self._reader.go(browser.to_move_number(mistakes[index].number, main_line=True))
        words = f"Mistake {index + 1} of {len(mistakes)}, worst first. b shows the better line."
        self._frame.say(words, "accent")

    def _progress(self, review: Review, compiling: bool = False) -> None:
        self.review, self._compiling = review, compiling
        self._frame.redraw()

    def _failed(self, error: UserError) -> None:
        if self.review and not self.review.chances:
            self.reload()
        self._frame.say(error, "bad")
        self._frame.redraw()

    def _finished(self, _: None) -> None:
        assert self.review
        reader, record = self._reader, self._reader.record
        at_rest = reader.browser.node is record.root and not reader.autoplaying and self._frame.is_active
        store(record, self.review)
        self.review, reader.document.changed = stored(record), True
        reader.browser.stay_in_record()
        reader.arrive()
        if self.save and not self.save():
            return
        count = len(self.review.mistakes) if self.review else 0
        if count and at_rest:
            self.show_mistake(1)
        else:
            found = f"{plural(count, 'mistake')}. n shows the worst." if count else "no mistake."
            self._frame.say(f"The review found {found}", "good")
