"""The replay screen: it lays out its parts, and hands each its keys."""

from dataclasses import replace
from typing import Self

from rich.text import Text
from textual.binding import Binding

from ...ai.matches.contest import Ending
from ...ai.players.spec import Spec
from ...ai.review import holds_same_games
from ...games import BLACK, PASS, WHITE, Game
from ...games.text import printable
from ...sgf import Collection, Document, read
from ..board import Overlay
from ..columns import PANEL_NOTES
from ..frame import Frame
from ..game_view import VIEW_KEYS, GameView, title_parts
from ..graph import ChancesGraph
from ..keys import PAGES, PLUS_MINUS, bindings, cursor_keys, key, pair
from ..panel import SearchPanel
from ..play.screens import PlayScreen
from ..session.preferences import games_folder
from ..session.session import Session
from .analysis import Analysis
from .editor import Editor, Saver
from .moves import MoveList
from .notes import Notes, marks_for, notes_for
from .picker import FAR
from .reader import Reader
from .reviewing import Reviewing

NOTES = [
    ("? ??", "A mistake, and a blunder, with the points or the chances that it lost"),
    ("+", "On the board, the better move. Letters are the moves at a fork"),
    *PANEL_NOTES,
]


class ReplayScreen(Frame):
    DEFAULT_CSS = "ReplayScreen SearchPanel { margin-top: 1; }"
    BINDINGS = bindings(
        pair(("right", "left", "← →"), "reader.step({})", "step", "A move back, or on"),
        pair(
            ("n", "N", "n N"),
            "reviewing.show_mistake({})",
            "mistake",
            "The next worst mistake, or the one before",
        ),
        key("b", "better", "better", "Go into the better line for this mistake"),
        key("s", "saver.save", "save", "Save the file"),
        key("r", "reviewing.toggle", "review", "Review the whole game, or stop reviewing"),
        key("space,a", "analyse", "analyse", "Live analysis on and off"),
        pair(("down", "up", "↑ ↓"), "reader.switch({})", "line", "Switch variation"),
        key("o", "reader.pick_game", "games", "Open another game of the file"),
        key("c", "editor.comment", "comment", "Write a comment"),
        key("P", "play_on", "play on", "Play on from here against the engine"),
        key("f", "reader.toggle_autoplay", "autoplay", "Autoplay; + and - change its speed"),
        pair(PLUS_MINUS, "reader.speed({})"),
        key("g", "reader.jump", "go to", "Go to a move by its number"),
        pair(("end", "home", "Home End"), "reader.step({})", "ends", "The start, or the end", False, by=FAR),
        pair(PAGES, "reader.step({})", "ten", "Ten moves back, or on", show=False, by=10),
        cursor_keys("view.move_cursor", arrows=False),
        key("enter", "view.pick", "try", "Try a move at the cursor; a click does too", show=False),
        key("p", f"editor.try_move('{PASS}')", "pass", "Try a pass", show=False),
        key("u", "editor.undo", "undo", "Take back a move that you tried", show=False),
        key("x", "editor.delete", "delete", "Delete this move and all after it", show=False),
        key("M", "editor.promote", "main", "Make this line the main line", show=False),
        key("S", "saver.save_as", "save as", "Save under another name", show=False),
        pair(("full_stop", "comma", ", ."), "notes.roll({})", "scroll", "Scroll the comment", False, by=2),
        key("escape", "back", "back", "Return to the main line, or to the last screen", show=False),
        key("q", "finish", "quit", "Quit, asking about any unsaved changes"),
        VIEW_KEYS,
    )

    def __init__(
        self, document: Document, number: int = 1, engine: Spec | None = None, pick: bool = False
    ) -> None:
        """`engine` is the opponent for playing on; a search or another program also analyses and reviews.

        With `pick`, the list of the collection's games opens first.
        """
        super().__init__(notes=NOTES)
        search = engine if engine and (engine.searches or engine.command) else None
        self.opponent, self._pick_first = (engine or Spec()).for_play(), pick
        self.reader = Reader(self, document, number, self._arrived)
        self.moves, self.notes, self.graph = MoveList(self.reader.browser), Notes(), ChancesGraph()
        self.view = GameView(
            self, self.game, [self.moves, self.notes, SearchPanel(), self.graph], self._decorate
        )
        self.view.board.cursor_shown = False
        self.analysis = Analysis(self, self.view, search or Spec())
        self.reviewing = Reviewing(self, self.reader, search)
        self.editor = Editor(self, self.reader, self.reviewing.reload)
        self.saver = Saver(self, document)
        self.body = [self.view]

    @classmethod
    def after_game(cls, session: Session) -> Self:
        """For a game just played. The review starts at once, and is saved in the game's file."""
        path = session.file.path or games_folder() / f"{session.game.name}.sgf"
        games = Collection(session.record().text(), path.name)
        saved = holds_same_games(path, games)  # perhaps with an earlier review, which is then shown
        screen = cls(Document(read(path) if saved else games, path, saved))
        screen.opponent = next(filter(None, session.seats), screen.opponent)
        screen.reviewing.save, screen.reviewing.seats = screen.saver.save, session.seats
        return screen

    @property
    def game(self) -> Game:
        return self.reader.game

    def on_mount(self) -> None:
        self.reader.begin()
        if self._pick_first:
            self.reader.pick_game()
        if self.reviewing.save and not self.reviewing.review:
            self.call_later(self.reviewing.toggle)

    def on_screen_suspend(self) -> None:
        self.reader.stop_autoplay()

    def on_screen_resume(self) -> None:
        self.analysis.thinker.set_paused(False)

    def on_unmount(self) -> None:
        self.analysis.close()
        self.reviewing.thinker.cancel()
        self.saver.rescue()

    def _arrived(self, moved: bool) -> None:
        self.view.game, self.moves.browser = self.game, self.reader.browser
        if moved:
            self.view.board.cursor_shown = False
        self.reviewing.follow(self.reader.record)
        self.analysis.follow(self.game)
        self.redraw()

    # Drawing.

    def redraw(self) -> None:
        browser, review = self.reader.browser, self.reviewing.review
        self.notes.show(notes_for(browser.record, browser.node, self.game, self.reviewing.mistake, review))
        self.arrange_body()
        self.view.show(self.game)
        self.moves.review = review
        self.moves.redraw()
        if review:
            flagged = {mistake.number for mistake in review.mistakes}
            side, here = self.game.sides[BLACK], browser.moves_on_main_line
            self.graph.show(review.chances, side, here, flagged, leads=review.black_lead)
        super().redraw()
        self.refresh_bindings()

    def arrange_body(self) -> None:
        analysing = self.analysis.on
        width, room = self.view.arrange_parts(analysing)
        self.graph.display = self.reviewing.review is not None and room >= 12
        graph = self.graph.styles.height = 7 if room >= 36 else 5 if not analysing or room >= 27 else 1
        room -= (graph + 1) * self.graph.display
        panel = self.view.panel.styles.height = max(7, room * 9 // 20)
        room -= (panel + 1) * analysing
        most, wanted = max(4, room * 11 // 20), self.notes.height_for(width)
        self.notes.display = wanted > 1 and room >= 7
        self.notes.styles.height = min(most, wanted)
        self.moves.rows_above = max(0, (room - most - 2) // 2)

    def title_text(self) -> tuple[Text, Text]:
        look, reader, game = self.look, self.reader, self.game
        (name, *facts), games = title_parts(game, moves=False), len(reader.document.collection)
        left = look.text(
            name,
            (f" · game {reader.number}/{games}" * (games > 1), "muted"),
            (" · unsaved" * reader.document.changed, "accent"),
            *facts,
        )
        players = Text()
        for color in (BLACK, WHITE):
            player = Text(printable(reader.record.player(color) or game.sides[color]))
            player.truncate(max(6, (self.size.width - min(left.cell_len, 40) - 14) // 2), overflow="ellipsis")
            role = "strong" if color == game.to_move and not game.is_over() else "muted"
            players += look.text("  " * color, look.stone(color), " ", (player.plain, role))
        return left, players

    def status_line(self, width: int) -> Text:
        return self.view.status_line(super().status_line(width), width)

    def status_text(self) -> Text:
        game, reader, score = self.game, self.reader, self.analysis.score
        if self.reviewing.thinker.busy:
            return self.reviewing.progress_text()
        if reader.autoplaying:
            playing = f"Playing, {reader.delay:g} s a move. "
            return self.look.text((playing, "accent"), ("+ - speed, Space stops", "muted"))
        parts, said = [], ""
        if game.history and game.point_of(game.history[-1].move) is None:
            parts.append((f"{game.sides[game.history[-1].color]} passed. ", "accent"))
        if not game.is_over():
            parts.append(f"{game.sides[game.to_move]} {'must pass' if game.must_pass() else 'to move'}. ")
        if reader.at_end and reader.browser.on_main_line:
            said = self._in_words(reader.record.result)
            parts.append((f"The record ends{': ' * bool(said)}{said}. ", "strong"))
        elif len(reader.browser.node.children) > 1:
            parts.append(("The record forks here: ↑ ↓ choose a line. ", "muted"))
        if score and score.in_doubt:
            parts.append(f"{score.open_border}, so there is no count.")
        elif (counted := self._in_words(self.analysis.outcome)) not in ("", said):
            parts.append(f"By {f'{score.rules} rules' if score else 'the rules'}: {counted}.")
        return self.look.text(*parts)

    def _in_words(self, result: str | None) -> str:
        ending = Ending.read(result)
        return printable(ending.describe(self.game.sides) if ending else result or "")[:60]

    def _decorate(self, overlay: Overlay) -> Overlay:
        ranked = {self.game.point_of(move) for move in overlay.ranks}
        marks = marks_for(self.reader.browser, self.reviewing.mistake)
        marks = {point: mark for point, mark in marks.items() if point not in ranked}
        if self.analysis.score:
            overlay = Overlay.counted(self.game, self.analysis.score)
        return replace(overlay, marks={**overlay.marks, **marks})

    # Keys and clicks.

    def allows(self, action: str) -> bool | None:
        if action == "reader.pick_game":
            return len(self.reader.document.collection) > 1
        if action == "better":
            return True if self.reviewing.mistake else None
        if action == "reviewing.show_mistake":
            return True if self.reviewing.review and self.reviewing.review.mistakes else None
        return True

    def footer_word(self, binding: Binding) -> str | None:
        useless = {
            "saver.save": not self.reader.document.changed,
            "reviewing.toggle": self.reviewing.review is not None,
            "reader.switch": not any(len(node.children) > 1 for node in self.reader.browser.cursor.path),
        }
        return None if useless.get(binding.id or "") else super().footer_word(binding)

    def on_game_view_picked(self, event: GameView.Picked) -> None:
        self.editor.try_move(event.move)

    def on_game_view_cursor_moved(self) -> None:
        self.reader.stop_autoplay()
        self.status.redraw()

    def on_move_list_clicked(self, event: MoveList.Clicked) -> None:
        self.reader.go(self.reader.browser.go_to(event.node))

    def on_move_list_rolled(self, event: MoveList.Rolled) -> None:
        self.reader.step(event.rows)

    def on_chances_graph_clicked(self, event: ChancesGraph.Clicked) -> None:
        self.reader.go(self.reader.browser.to_move_number(event.index, main_line=True))

    def action_analyse(self) -> None:
        if self.reader.autoplaying:
            self.reader.go()
            return
        self.analysis.on = not self.analysis.on
        self.shell.panel_shown |= self.analysis.on
        self.reader.arrive()

    def action_better(self) -> None:
        if mistake := self.reviewing.mistake:
            self.reader.browser.step(-1)
            self.editor.try_move(mistake.better)
            self.say(
                f"{mistake.better} in place of {mistake.played}. → follows its line, Esc returns.", "good"
            )

    def action_glass(self, key: str) -> None:
        self.analysis.thinker.set_paused(True)
        self.view.open_glass(key, self.analysis.engines, outsider=bool(self.analysis.spec.command))

    def action_play_on(self) -> None:
        """The person takes the side to move, in a new game with a file of its own."""
        if self.game.is_over():
            self.say("The game is over here. Step back to play on.", "muted")
            return
        self.analysis.on = False
        self.reader.go()
        self.app.push_screen(PlayScreen(Session.against(self.opponent, self.game.copy())))

    def action_back(self) -> None:
        if self.view.panel.chosen:
            self.view.panel.choose(None)
        elif not self.reader.browser.on_main_line:
            self.reader.go(self.reader.browser.to_main_line())
        elif self.shell.can_go_back:
            self.saver.before_leaving(self.shell.leave)

    def action_finish(self) -> None:
        self.saver.before_leaving(self.app.exit)
