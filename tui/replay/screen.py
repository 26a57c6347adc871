"""The replay screen: reading and editing, with the engine's analysis and review on top."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Self

from rich.text import Text
from textual.binding import Binding, BindingType

from ...ai.mcts.snapshot import Snapshot
from ...ai.play.folders import games_folder
from ...ai.play.session import Session
from ...ai.players.engine import Engine
from ...ai.players.player import Control
from ...ai.players.spec import Spec
from ...ai.review import Review, Reviewer, holds_same_games, store, stored
from ...games import BLACK, WHITE, Game, Go, UserError
from ...games.go.score import Score
from ...sgf import Collection, Document, Record, final_game, read
from ..board import Overlay
from ..board_screen import PANEL_NOTES, cursor_keys
from ..keys import Help
from ..play.play_screen import PlayScreen
from ..thinker import Thinker
from .editing import EditingScreen

FAR = 10**9
WIDE = 150  # cells, from which the footer has room for the glass box too
COMPILING = "Compiling the search, only once"
NOTES = [
    ("? ??", "A mistake, and a blunder, with the fall in the player's chances"),
    ("+", "On the board, the better move. Letters are the moves at a fork"),
    *PANEL_NOTES,
]


def _key(
    keys: str, action: str, word: str, tooltip: str, label: str | None = None, show: bool = False
) -> Binding:
    return Binding(keys, action, word, show=show, key_display=label, tooltip=tooltip)


class ReplayScreen(EditingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        _key("right", "step(1)", "step", "A move back, or on", "← →", show=True),
        _key("down", "switch(1)", "line", "Switch variation", "↑ ↓", show=True),
        _key("n", "mistake(1)", "mistake", "The next worst mistake, or the one before", "n N", show=True),
        _key("b", "better", "better", "Go into the better line for this mistake", show=True),
        _key("s", "save", "save", "Save the file", show=True),
        _key("r", "review", "review", "Review the whole game, or stop reviewing", show=True),
        _key("space", "analyse", "analyse", "Live analysis on and off", show=True),
        _key("o", "pick_game", "games", "Open another game of the file", show=True),
        _key("c", "comment", "comment", "Write a comment", show=True),
        _key("P", "play_on", "play on", "Play on from here against the engine", show=True),
        _key("f", "autoplay", "autoplay", "Autoplay; + and - change its speed", show=True),
        _key("g", "jump", "go to", "Go to a move by its number", show=True),
        _key("end", f"step({FAR})", "ends", "The start, or the end", "Home End"),
        _key("pagedown", "step(10)", "ten", "Ten moves back, or on", "PgUp PgDn"),
        *cursor_keys(arrows=False),
        _key("enter", "pick", "try", "Try a move at the cursor; a click does too"),
        _key("p", "pass", "pass", "Try a pass"),
        _key("u", "undo", "undo", "Take back a move that you tried"),
        _key("x", "delete", "delete", "Delete this move and all after it"),
        _key("M", "promote", "main", "Make this line the main line"),
        _key("S", "save_as", "save as", "Save under another name"),
        _key("full_stop", "roll_notes(2)", "scroll", "Scroll the comment", ", ."),
        _key("escape", "back", "back", "Return to the main line, or to the last screen"),
        _key("q", "finish", "quit", "Quit, asking about any unsaved changes", show=True),
        *(
            Binding(keys, action, show=False)
            for keys, action in {
                "left": "step(-1)", "up": "switch(-1)", "home": f"step({-FAR})", "pageup": "step(-10)",
                "N": "mistake(-1)", "comma": "roll_notes(-2)", "a": "analyse",
                "plus,equals_sign": "speed(1)", "minus": "speed(-1)",
            }.items()
        ),
    ]  # fmt: skip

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
        self._thinker, self._reviewer = Thinker(self), Thinker(self)
        self._worked_on: tuple[Game, bool] | None = None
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

    def engines(self) -> list[Engine]:
        return [self.engine]

    def hold(self) -> Callable[[], object]:
        control = self._thinker.control or Control()
        control.paused = True
        return lambda: setattr(control, "paused", False)

    def on_unmount(self) -> None:
        self._thinker.cancel()
        self._reviewer.cancel()

    def record_opened(self) -> None:
        self._reviewer.cancel()
        super().record_opened()

    def main_line_changed(self) -> None:
        self._reviewer.cancel()
        super().main_line_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick_game":
            return len(self.document.collection) > 1
        if action == "better":
            return True if self.mistake else None
        if action == "mistake":
            return True if self.review and self.review.mistakes else None
        return True

    def footer_word(self, binding: Binding) -> str | None:
        useless = {
            **dict.fromkeys((f"glass('{key}')" for key in "wetm"), self.size.width < WIDE),
            "save": not self.document.changed,
            "review": self.review is not None,
            "switch(1)": not any(len(node.children) > 1 for node in self.browser.cursor.path),
        }
        return None if useless.get(binding.action) else super().footer_word(binding)

    def action_help(self) -> None:
        self.app.push_screen(Help(self, NOTES))

    # Analysis, and the count of a finished game.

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
            return own.score() if isinstance(own, Go) else None, own.outcome()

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
        return [*super().standing(), (f"By the rules: {self.outcome}." if self.outcome else "", "plain")]

    def overlay(self) -> Overlay:
        overlay, score, game = super().overlay(), self.score, self.game
        if not score:
            return overlay
        counted = Overlay.counted(game, score)
        return replace(overlay, territory=counted.territory, dead=counted.dead)

    # The review.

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

        def work(control: Control) -> None:
            def compiling() -> None:
                self._reviewer.tell(control, self._progress, self.review, True)

            for review in Reviewer(self.spec, control=control).review(game, compiling):
                self._reviewer.tell(control, self._progress, review)

        self.review = Review(str(self.spec), len(game.history))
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
                f"The review found {count or 'no'} mistake{'s' * (count != 1)}."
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

    # Playing on.

    def action_play_on(self) -> None:
        """The person takes the side to move, in a new game with a file of its own."""
        if self.game.is_over():
            self.say("The game is over here. Step back to play on.", "muted")
            return
        self.analysing = False
        self.go(None)
        game = self.game.copy()
        person = 1 - game.to_move if game.must_pass() else game.to_move
        seats = [None if color == person else self.opponent for color in (BLACK, WHITE)]
        self.app.push_screen(PlayScreen(Session.new(game, seats, self.opponent.options.get("seed"))))
