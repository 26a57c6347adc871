"""The place in a record: moving about, autoplay, and choosing a game of a collection."""

from collections.abc import Callable

from textual.timer import Timer

from ...games import UserError
from ...sgf import Browser, Document, Record
from ..dialogs import Prompt
from ..frame import Frame
from ..session.specs import next_step
from .picker import Picker

DELAYS = (0.05, 0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 4.0)  # seconds a move, in autoplay
CHECKED_AT_ONCE = 2000  # a longer main line shows a broken move only when it is reached


class Reader:
    """`browser` is the place in the record, and `game` a copy of the position there."""

    def __init__(
        self, frame: Frame, document: Document, number: int, arrived: Callable[[bool], None]
    ) -> None:
        """`arrived` is called after every change, and told whether the person moved to another node."""
        self.document, self.number = document, number
        self.browser = Browser(document.collection.record(number, partial=True))
        self.game = self.browser.cursor.game.copy()
        self.delay = 0.6  # of autoplay
        self._frame, self._arrived = frame, arrived
        self._autoplay: Timer | None = None
        self._shown = self.browser.node

    @property
    def record(self) -> Record:
        return self.browser.record

    @property
    def at_end(self) -> bool:
        return self.browser.next_of(self.browser.node) is None

    @property
    def autoplaying(self) -> bool:
        return self._autoplay is not None

    def begin(self) -> None:
        """Show the start of the record, or the place where it breaks."""
        browser, line = self.browser, self.record.main_line()
        problem = browser.go_to(line[-1]) if len(line) <= CHECKED_AT_ONCE or self.record.damage else None
        if not (problem := problem or self.record.damage):
            browser.go_to(self.record.root)
        self.game = browser.cursor.game.copy()
        self.arrive(problem)
        if not problem and (encoding := self.document.collection.guessed_encoding):
            self._frame.say(f"Read as {encoding}. If names look garbled, open it with --encoding.", "muted")

    def arrive(self, problem: str | None = None, moved: bool = False) -> None:
        """Show the browser's node, and why it could not go further if that is so."""
        game = self.browser.cursor.game
        if game.steps != self.game.steps or (game.is_over() and self.browser.node is not self._shown):
            self.game = game.copy()
        self._shown = self.browser.node  # at the end, one of its own may say which stones are dead
        if problem or moved:
            self.stop_autoplay()
        self._arrived(moved)
        stop = f"Stops at {problem.removeprefix(f'{self.record.source}, ')}" if problem else ""
        self._frame.say(stop, "alarm")

    def go(self, problem: str | None = None) -> None:
        """After a step that the person asked for."""
        self.arrive(problem, moved=True)

    def step(self, nodes: int) -> None:
        problem = self.browser.step(nodes)
        self.go(problem or (self.record.damage if nodes > 0 and self.at_end else None))

    def switch(self, step: int) -> None:
        switched = self.browser.switch(step)
        self.go()
        if not switched:
            self._frame.say("There is no variation here. Try a move to start one.", "muted")

    def jump(self) -> None:
        last = sum(node.is_move for node in self.browser.line())

        def check(text: str) -> None:
            if not (text.strip().isdecimal() and int(text) <= last):
                raise UserError(f"Give a number from 0 to {last}")

        prompt = Prompt("Go to move:", hint=f"0 to {last}", check=check)
        self._frame.ask(prompt, lambda text: self.go(self.browser.to_move_number(int(text))))

    def pick_game(self, number: int | None = None, problem: str = "") -> None:
        picker = Picker(self.document.collection, number or self.number, problem)
        self._frame.app.push_screen(picker, self._picked)

    async def _picked(self, number: int | None) -> None:
        if number == Picker.QUIT:
            await self._frame.run_action("finish")
        elif number is not None:
            try:
                self.browser = Browser(self.document.collection.record(number, partial=True))
            except UserError as error:
                self.pick_game(number, str(error))
            else:
                self.number = number
                self.begin()

    # Autoplay.

    def toggle_autoplay(self) -> None:
        if self.autoplaying:
            self.go()
            return
        if self.at_end:
            self.browser.go_to(self.record.root)
        self._start_autoplay()
        self.arrive()

    def speed(self, faster: int) -> None:
        self.delay = next_step(DELAYS, self.delay, -faster)
        if self.autoplaying:
            self._start_autoplay()
        self._frame.say("" if self.autoplaying else f"Autoplay will take {self.delay:g} s a move.", "muted")

    def stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    def _start_autoplay(self) -> None:
        self.stop_autoplay()
        self._autoplay = self._frame.set_interval(self.delay, lambda: self._frame.call_later(self._advance))

    def _advance(self) -> None:
        if self.autoplaying:
            problem = self.browser.step(1)
            if self.at_end:
                self.stop_autoplay()
            self.arrive(problem)
