"""Reading a record: the layout, moving about in it, autoplay, and choosing a game of a collection."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text
from textual.timer import Timer
from textual.widget import Widget

from ...ai.matches.contest import Ending
from ...ai.review import Mistake, Review, stored
from ...games import BLACK, WHITE, UserError
from ...games.text import printable
from ...sgf import Browser, Document, Record
from ..board import Overlay
from ..board_layout import title_parts
from ..board_screen import BoardScreen
from ..dialogs import Prompt
from ..graph import ChancesGraph
from .marks import marks_for, notes_for
from .moves import MoveList
from .notes import Notes
from .picker import Picker

DELAYS = (0.05, 0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 4.0)  # seconds a move, in autoplay
CHECKED_AT_ONCE = 2000  # a longer main line shows a broken move only when it is reached


class ReadingScreen(BoardScreen):
    """`browser` is the place in the record, and `game` a copy of the position there."""

    DEFAULT_CSS = "ReadingScreen SearchPanel { margin-top: 1; }"

    def __init__(self, document: Document, number: int = 1, pick: bool = False) -> None:
        """With `pick`, the list of the collection's games opens first."""
        self.document, self.number, self._pick_first = document, number, pick
        self.browser = Browser(document.collection.record(number, partial=True))
        super().__init__(self.browser.cursor.game.copy())
        self.review: Review | None = None
        self.analysing = False
        self.moves, self.notes = MoveList(self.browser), Notes()
        self.board.cursor_shown = False
        self._autoplay: Timer | None = None
        self._speed = DELAYS.index(0.6)
        self._shown = self.browser.node

    @property
    def record(self) -> Record:
        return self.browser.record

    @property
    def mistake(self) -> Mistake | None:
        """The one that the last move was."""
        if self.review and self.browser.node.is_move and self.browser.on_main_line:
            return self.review.mistake_at(self.browser.cursor.move_number)
        return None

    @property
    def autoplaying(self) -> bool:
        return self._autoplay is not None

    def on_mount(self) -> None:
        self.record_opened()
        if self._pick_first:
            self.action_pick_game()

    def record_opened(self) -> None:
        browser, line = self.browser, self.record.main_line()
        self.moves.browser, self.review = browser, stored(self.record)
        problem = browser.go_to(line[-1]) if len(line) <= CHECKED_AT_ONCE or self.record.damage else None
        if not (problem := problem or self.record.damage):
            browser.go_to(self.record.root)
        self.game = browser.cursor.game.copy()
        self.arrive(problem)
        if not problem and (encoding := self.document.collection.guessed_encoding):
            self.say(f"Read as {encoding}. If names look garbled, open it with --encoding.", "muted")

    def arrive(self, problem: str | None = None) -> None:
        """Show the browser's node, and why it could not go further if that is so."""
        game = self.browser.cursor.game
        if game.steps != self.game.steps or (game.is_over() and self.browser.node is not self._shown):
            self.game = game.copy()
        self._shown = self.browser.node  # at the end, one of its own may say which stones are dead
        self.say("")
        if problem:
            self.stop_autoplay()
            self.say(f"Stops at {problem.removeprefix(f'{self.record.source}, ')}", "alarm")
        self.position_shown()
        self.redraw()

    def position_shown(self) -> None:
        """For a subclass to start work on `game`."""

    # Drawing.

    def compose_side(self) -> Iterable[Widget]:
        yield from (self.moves, self.notes, self.panel, self.graph)

    def title_text(self) -> tuple[Text, Text]:
        look, games, game = self.look, len(self.document.collection), self.game
        name, *facts = title_parts(game)
        left = look.text(
            name,
            (f" · game {self.number}/{games}" * (games > 1), "muted"),
            (" · unsaved" * self.document.changed, "accent"),
            *(fact for fact in facts if "move" not in fact[0]),
        )
        players = Text()
        for color in (BLACK, WHITE):
            player = Text(printable(self.record.player(color) or game.sides[color]))
            player.truncate(max(6, (self.size.width - min(left.cell_len, 40) - 14) // 2), overflow="ellipsis")
            role = "strong" if color == game.to_move and not game.is_over() else "muted"
            players += look.text("  " * color, look.stone(color), " ", (player.plain, role))
        return left, players

    def status_text(self) -> Text:
        if self.status[0]:
            return super().status_text()
        if self.autoplaying:
            return self.look.text(
                (f"Playing, {DELAYS[self._speed]:g} s a move. ", "accent"),
                ("+ - speed, Space stops", "muted"),
            )
        return self.look.text(*self.standing())

    def standing(self) -> list[tuple[str, str]]:
        """What the status line says when there is no news."""
        game, browser = self.game, self.browser
        parts = (
            []
            if game.is_over()
            else [(f"{game.sides[game.to_move]} {'must pass' if game.must_pass() else 'to move'}. ", "plain")]
        )
        if game.history and game.point_of(game.history[-1].move) is None:
            parts.insert(0, (f"{game.sides[game.history[-1].color]} passed. ", "accent"))
        if browser.next_of(browser.node) is None and browser.on_main_line:
            result = self.record.result
            parts.append(
                (f"The record ends: {self.in_words(result)}. " if result else "The record ends. ", "strong")
            )
        elif len(browser.node.children) > 1:
            parts.append(("The record forks here: ↑ ↓ choose a line. ", "muted"))
        return parts

    def in_words(self, result: str) -> str:
        ending = Ending.read(result)
        return printable(ending.describe(self.game.sides) if ending else result)[:60]

    def overlay(self) -> Overlay:
        overlay = super().overlay()
        marks = marks_for(self.browser, self.mistake)
        ranked = {self.game.point_of(move) for move in overlay.ranks}
        return replace(overlay, marks={point: mark for point, mark in marks.items() if point not in ranked})

    def redraw(self) -> None:
        self.notes.show(notes_for(self.record, self.browser.node, self.game, self.mistake, self.review))
        super().redraw()
        self.redraw_review()

    def redraw_review(self) -> None:
        review = self.moves.review = self.review
        self.moves.redraw()
        if review:
            flagged = {mistake.number for mistake in review.mistakes}
            self.graph.show(review.chances, self.game.sides[BLACK], self.browser.moves_on_main_line, flagged)

    def shows_panels(self) -> bool:
        return self.analysing

    def arrange_parts(self) -> None:
        super().arrange_parts()
        room = int(self.board.styles.height.value) if self.board.styles.height else 0
        self.graph.display = self.review is not None and room >= 12
        graph = 7 if room >= 36 else 5 if not self.analysing or room >= 27 else 1
        self.graph.styles.height = graph
        room -= (graph + 1) * self.graph.display
        panel = self.panel.styles.height = max(7, room * 9 // 20)
        room -= (panel + 1) * self.analysing
        most = max(4, room * 11 // 20)
        wanted = self.notes.height_for(int(self._side.styles.width.value) if self._side.styles.width else 1)
        self.notes.display = wanted > 1 and room >= 7
        self.notes.styles.height = min(most, wanted)
        self.moves.rows_above = max(0, (room - most - 2) // 2)

    # Moving about.

    def go(self, problem: str | None) -> None:
        """After a step that the person asked for."""
        self.stop_autoplay()
        self.board.cursor_shown = False
        self.arrive(problem)

    def action_step(self, nodes: int) -> None:
        problem = self.browser.step(nodes)
        at_end = nodes > 0 and self.browser.next_of(self.browser.node) is None
        self.go(problem or (self.record.damage if at_end else None))

    def action_switch(self, step: int) -> None:
        switched = self.browser.switch(step)
        self.go(None)
        if not switched:
            self.say("There is no variation here. Try a move to start one.", "muted")

    def action_jump(self) -> None:
        last = sum(node.is_move for node in self.browser.line())

        def check(text: str) -> int:
            if not (text.strip().isdecimal() and int(text) <= last):
                raise UserError(f"Give a number from 0 to {last}")
            return int(text)

        def jump(text: str | None) -> None:
            if text:
                self.go(self.browser.to_move_number(check(text)))

        self.stop_autoplay()
        self.app.push_screen(Prompt("Go to move:", hint=f"0 to {last}", check=check), jump)

    def action_roll_notes(self, rows: int) -> None:
        self.notes.roll(rows)

    def action_cursor(self, right: int, down: int) -> None:
        self.stop_autoplay()
        super().action_cursor(right, down)

    def on_move_list_clicked(self, event: MoveList.Clicked) -> None:
        self.go(self.browser.go_to(event.node))

    def on_move_list_rolled(self, event: MoveList.Rolled) -> None:
        self.action_step(event.rows)

    def on_chances_graph_clicked(self, event: ChancesGraph.Clicked) -> None:
        self.go(self.browser.to_move_number(event.index, main_line=True))

    # Autoplay.

    def action_autoplay(self) -> None:
        if self.autoplaying:
            self.go(None)
            return
        if self.browser.next_of(self.browser.node) is None:
            self.browser.go_to(self.record.root)
        self._start_autoplay()
        self.arrive()

    def action_speed(self, faster: int) -> None:
        self._speed = max(0, min(self._speed - faster, len(DELAYS) - 1))
        if self.autoplaying:
            self._start_autoplay()
        self.say("" if self.autoplaying else f"Autoplay will take {DELAYS[self._speed]:g} s a move.", "muted")

    def stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None

    def on_screen_suspend(self) -> None:
        self.stop_autoplay()

    def _start_autoplay(self) -> None:
        self.stop_autoplay()
        self._autoplay = self.set_interval(DELAYS[self._speed], lambda: self.call_later(self._advance))

    def _advance(self) -> None:
        if self.autoplaying:
            problem = self.browser.step(1)
            if self.browser.next_of(self.browser.node) is None:
                self.stop_autoplay()
            self.arrive(problem)

    # Collections.

    def action_pick_game(self, number: int | None = None, problem: str = "") -> None:
        self.app.push_screen(Picker(self.document.collection, number or self.number, problem), self._picked)

    async def _picked(self, number: int | None) -> None:
        if number == Picker.QUIT:
            await self.run_action("finish")
        elif number is not None:
            try:
                self.browser = Browser(self.document.collection.record(number, partial=True))
            except UserError as error:
                self.action_pick_game(number, str(error))
            else:
                self.number = number
                self.record_opened()
