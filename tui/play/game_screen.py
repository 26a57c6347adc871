"""What playing and watching share. The screen shows what its Driver does, and hands it the keys."""

from dataclasses import dataclass, replace

from rich.text import Text
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from ...ai.mcts.snapshot import Snapshot
from ...games import BLACK, PASS, WHITE, Game
from ...games.position import lead_for
from ...games.text import lead_text
from ..board import Overlay
from ..columns import PANEL_NOTES
from ..dialogs import typed_path, typed_record
from ..drawn import Lines
from ..frame import Frame
from ..game_view import VIEW_KEYS, GameView, title_parts
from ..graph import ChancesGraph
from ..keys import PLUS_MINUS, bindings, key, pair
from ..panel import SearchPanel
from ..session.autosave import SaveFile
from ..session.driver import DEFAULT_DELAY, Driver
from ..session.session import Phase, Session
from .cards import player_line, score_lines, status_parts
from .settings import GameSettings

OVER_KEYS = (
    key("n", "again", "new game", "Play again"),
    key("v", "review", "review", "After a game, review it for mistakes"),
)


class GameScreen(Frame):
    DEFAULT_CSS = """
    GameScreen #players { height: 2; margin-bottom: 1; }
    GameScreen #score { height: 1fr; }
    """
    BINDINGS = bindings(
        key("g", "driver.go", "move now", "Have the engine move now; after a game, play on"),
        pair(PLUS_MINUS, "settings.speed({})", "speed", "Show searches faster, or slower", show=False),
        key("s", "save", "save", "See where the game is saved, or save it elsewhere"),
        key("o", "settings.open", "settings", "Change the engine, its budget and c"),
        pair(
            ("C", "c", "c C"), "step_setting('c', {})", "c", "Lower or raise c, even during a search", False
        ),
        pair(("B", "b", "b B"), "step_setting('budget', {})", "budget", "Lower or raise the budget", False),
        VIEW_KEYS,
    )

    @dataclass
    class ReviewWanted(Message):
        session: Session

    def __init__(self, session: Session, games: int = 1, delay: float = DEFAULT_DELAY) -> None:
        super().__init__(notes=PANEL_NOTES)
        self.driver = Driver(session, self, games, delay)
        self.settings = GameSettings(self, self.driver)
        self.graphs = [ChancesGraph() for _ in range(1 if session.people else 2)]
        self._score = Lines(lambda width, _: score_lines(self.session, self.look, width), id="score")
        side: list[Widget] = [Lines(self._player_lines, id="players"), self._score]
        for graph in self.graphs:
            side += [SearchPanel(), graph]
        self.view = GameView(self, session.game, side, self._decorate)
        self.body = [self.view]

    @property
    def session(self) -> Session:
        return self.driver.session

    @property
    def game(self) -> Game:
        return self.session.game

    def on_mount(self) -> None:
        self.call_after_refresh(self.driver.advance)  # the board first: loading an engine takes a moment

    def on_screen_resume(self) -> None:
        self.driver.release()

    def on_unmount(self) -> None:
        self.shell.farewell += self.driver.close()

    # What the driver needs of its host.

    def search_pace(self) -> float:
        """A search is not slowed when nobody can see it."""
        return self.shell.pace if self.shell.panel_shown else 0.0

    def show_search(self, snapshot: Snapshot, game: Game) -> None:
        self.view.show_search(snapshot, game)

    def show_hint(self, snapshot: Snapshot, game: Game) -> None:
        board, proof = self.view.board, snapshot.best and snapshot.best.proof
        self.show_search(snapshot, game)
        board.place_cursor(game.point_of(snapshot.move) or board.cursor)
        outlook = proof or f"{snapshot.chances or 0:.0%} for {game.sides[game.to_move]}"
        if snapshot.lead is not None:
            outlook = f"{outlook}, {lead_text(lead_for(game.to_move, snapshot.lead))}"
        plays = "p" if snapshot.move == PASS else "Enter"
        self.say(f"Hint: {snapshot.move} ({outlook}). {plays} plays it", "best")
        self.redraw()

    def interrupted(self, forget_searches: bool) -> None:
        self.view.panel.choose(None)
        for panel in self.view.panels if forget_searches else ():
            panel.show(None)
        self.say("")

    def abort(self) -> None:
        self.app.exit(return_code=1)

    # Drawing.

    def redraw(self) -> None:
        self.arrange_body()
        self.view.show(self.game)
        super().redraw()
        self.refresh_bindings()

    def arrange_body(self) -> None:
        session, shown = self.session, self.shell.panel_shown
        self._score.display = session.score is not None
        _, height = self.view.arrange_parts(shown and not session.score)
        lit, side, leads = [], self.game.sides[BLACK], session.opinions(session.leads)
        for judge, values in session.opinions().items():
            lit.append(graph := self.graphs[(judge or BLACK) % len(self.graphs)])
            graph.show(values, side, judge=None if session.people else judge, leads=leads[judge])
        for graph in self.graphs:
            graph.display, graph.styles.height = shown and graph in lit, self.graph_height(height)

    def graph_height(self, side_height: int) -> int:
        return 6 if side_height >= 30 else 4 if side_height >= 20 else 1

    def title_text(self) -> tuple[Text, Text]:
        return self.look.text(*title_parts(self.game)), Text()

    def status_line(self, width: int) -> Text:
        parts = status_parts(self.driver, (self.message, self.message_role))
        return self.view.status_line(self.look.text(*parts), width)

    def _player_lines(self, width: int, height: int) -> list[Text]:
        return [player_line(self.session, color, self.look, width) for color in (BLACK, WHITE)]

    def _decorate(self, overlay: Overlay) -> Overlay:
        game, panel = self.game, self.view.panel
        if self.session.score:
            return Overlay.counted(game, self.session.score)
        if panel.game and game.steps and game.steps[:-1] == panel.game.steps:
            overlay = Overlay(ranks=self.view.candidates(panel.snapshot), stale=True)
        return replace(overlay, hints=self.session.phase is Phase.PERSON)

    # Keys.

    def allows(self, action: str) -> bool | None:
        if action == "review":
            return (self.session.phase is Phase.OVER and bool(self.game.history)) or None
        return bool(self.driver.threads) or action not in ("settings.open", "step_setting")

    def footer_word(self, binding: Binding) -> str | None:
        if binding.id == "driver.go":
            return "play on" if self.session.can_play_on else "move now" if self.driver.thinking else None
        if binding.id == "again" and self.session.phase is not Phase.OVER:
            return None
        return super().footer_word(binding)

    def action_glass(self, key: str) -> None:
        self.driver.hold()
        self.view.open_glass(key, self.driver.engines)

    def action_step_setting(self, name: str, direction: int) -> None:
        """Of two engines, the one whose panel was last active."""
        engines = sorted(self.driver.threads)
        self.settings.step(engines[self.view.panels.index(self.view.panel)], name, direction)

    def action_again(self) -> None:
        if self.session.phase is Phase.OVER or not self.game.history:
            self.driver.next_game()
        else:
            self.confirm("Leave this game, which stays saved, and start another?", self.driver.next_game)

    def action_review(self) -> None:
        self.session.save()
        self.driver.paused = True  # a series waits
        self.app.post_message(self.ReviewWanted(self.session))

    def action_save(self) -> None:
        session = self.session
        session.save()
        self.driver.advance()
        hint = "Saved after every move; give another name to save there from now on"
        hint = hint if session.file.path and not session.save_error else ""
        self.ask_where_to_save(session.file.path or session.file.wanted, self._save_as, hint)

    def _save_as(self, name: str, replace: bool) -> None:
        session, path = self.session, typed_record(name)
        same = session.file.path in (path.absolute(), typed_path(name).absolute())
        try:
            session.save_as(session.file if same else SaveFile.chosen(path, replace))
            self.say(f"Saved to {session.file.path}", "good")
        except FileExistsError:
            raise
        except OSError as error:
            self.say(f"Could not save: {error.strerror}: {name}", "bad")
        self.driver.advance()
