"""The base of every screen that shows a game: a title, the board, a column beside it, a status line."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from ..ai.mcts.snapshot import Snapshot
from ..ai.players.engine import Engine
from ..games import Game, Point
from ..games.text import printable
from .app import Shell, shell_of
from .board import Board, Overlay
from .board.geometry import Geometry
from .dialogs import Prompt
from .drawn import Lines, spread
from .graph import ChancesGraph
from .keys import Help, KeyFooter, usual_word
from .look import Look
from .panel import SearchPanel

SIDE_LEAST, SIDE_USUAL, SIDE_MOST = 22, 33, 64  # cells across
GUTTERS = 4  # before the board, between it and the side, and after that
MARKED = 3  # candidates marked on the board

PANEL_NOTES = [
    ("Visits", "Simulations that began with this move; the most is played"),
    ("Q", "Their mean result for the side named: win 1, draw 0.5, loss 0"),
    ("UCT", "Q plus a bonus for few visits; the highest is tried next"),
    ("PV", "The line of best play that the search expects"),
]


def cursor_keys(arrows: bool) -> list[BindingType]:
    """hjkl, and the arrows too on a screen that has no other use for them."""
    steps = (("h", "left", -1, 0), ("j", "down", 0, 1), ("k", "up", 0, -1), ("l", "right", 1, 0))
    label = "arrows hjkl" if arrows else "hjkl"
    return [
        Binding(
            f"{letter},{arrow}" if arrows else letter,
            f"cursor({right}, {down})",
            "cursor" * (letter == "h"),
            show=False,
            key_display=label,
            tooltip="Move the cursor",
        )
        for letter, arrow, right, down in steps
    ]


class BoardScreen(Screen[None]):
    """Knows the game on show (`game`), its search (`snapshot`) and the cursor (`cursor`).

    A subclass binds `cursor_keys` and Enter (to `pick`), sets `game`, calls `show_search` and `say`,
    and then `redraw`. It may override `compose_side`, `title_text`, `overlay` and `try_move`.
    """

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    BoardScreen { overflow: hidden hidden; }
    BoardScreen #title, BoardScreen #status { height: 1; }
    BoardScreen #body { height: 1fr; align: center middle; }
    BoardScreen #side { margin-left: 2; }
    BoardScreen ChancesGraph { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("colon", "type_move", "type", show=False, tooltip="Type a move, such as d4"),
        Binding(
            "right_square_bracket,tab",
            "row(1)",
            "lines",
            show=False,
            key_display="] [ Tab",
            tooltip="Choose a row of the panel, and see its line on the board",
        ),
        Binding("left_square_bracket,shift+tab", "row(-1)", show=False),
        Binding("a", "toggle_panel", "panel", show=False, tooltip="Hide or show the panel, marks and graph"),
        Binding("w", "glass('w')", "why not", tooltip="Why not the move under the cursor?"),
        Binding("e", "glass('e')", "tree", tooltip="Explore the search tree"),
        Binding("t", "glass('t')", "stepper", tooltip="Step through a search of this position"),
        Binding("m", "glass('m')", "heat", tooltip="Heat maps of visits, Q and territory"),
        Binding("z", "toggle_stones", "stones", show=False, tooltip="Large stones, or plain ones"),
        Binding("escape", "back", "back", show=False, tooltip="Leave a line, or go back to the last screen"),
        Binding("question_mark", "help", "help", tooltip="This page"),
        Binding("q", "app.quit", "quit", tooltip="Quit"),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.board = Board(game)
        self.panel = SearchPanel()  # the one that keys and marks follow
        self.graph = ChancesGraph()
        self.searched: dict[SearchPanel, Game] = {}  # the position that each panel's snapshot is of
        self.status = ("", "plain")
        self._title = Lines(self._title_line, id="title")
        self._status = Lines(self._status_line, id="status")
        self._side = Vertical(id="side")
        self._go_on: Callable[[], object] | None = None

    @property
    def shell(self) -> Shell:
        return shell_of(self)

    @property
    def look(self) -> Look:
        return self.shell.look

    @property
    def cursor(self) -> Point:
        return self.board.cursor

    @property
    def snapshot(self) -> Snapshot | None:
        """The search of the position on the board. The panel may still show that of an earlier one."""
        searched = self.searched.get(self.panel)
        return self.panel.snapshot if searched and searched.steps == self.game.steps else None

    # For subclasses.

    def compose_side(self) -> Iterable[Widget]:
        yield self.panel
        yield self.graph

    def title_text(self) -> tuple[Text, Text]:
        """The left and right ends of the top line."""
        return self.look.text(*title_parts(self.game)), Text()

    def status_text(self) -> Text:
        return self.look.text(self.status)

    def footer_word(self, binding: Binding) -> str | None:
        return usual_word(binding)

    def shows_panels(self) -> bool:
        return self.shell.panel_shown

    def overlay(self) -> Overlay:
        return Overlay(ranks=self.candidates(self.snapshot))

    def candidates(self, snapshot: Snapshot | None) -> list[str]:
        """The moves to mark on the board."""
        children = snapshot.children[:MARKED] if snapshot and self.shell.panel_shown else ()
        return [child.move for child in children if child.visits]

    def try_move(self, move: str) -> None:
        """The person chose this point, or typed this move. It may be illegal."""

    def engines(self) -> list[Engine]:
        """Those whose trees the glass box may look into."""
        return []

    def hold(self) -> Callable[[], object]:
        """Stand still while the glass box is open. Returns what lets it go on."""
        return lambda: None

    def show_search(self, snapshot: Snapshot | None, game: Game, panel: SearchPanel | None = None) -> None:
        """Put a search of `game`, which must not change afterwards, in the panel and on the board."""
        panel = panel or self.panel
        if self.searched.get(panel) is not game:
            panel.choose(None)
        self.searched[panel] = game
        panel.show(snapshot, game.sides)
        self.redraw_board()

    def say(self, message: object, role: str = "plain") -> None:
        """Put a line under the board, as plain text."""
        self.status = (printable(message).replace("\n", " "), role)
        self._status.redraw()

    def redraw(self) -> None:
        self.arrange_parts()
        self.redraw_board()
        self._title.redraw()
        self._status.redraw()
        self.refresh_bindings()

    def redraw_board(self) -> None:
        if self.previewing and (chosen := self.panel.chosen):
            self.board.show(self.searched[self.panel], Overlay(line=chosen.pv))
        else:
            self.board.show(self.game, self.overlay())

    @property
    def previewing(self) -> bool:
        return self.shell.panel_shown and self.panel.chosen is not None and self.panel in self.searched

    # Layout.

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="body"):
            yield self.board
            with self._side:
                yield from self.compose_side()
        yield self._status
        yield KeyFooter()

    def on_mount(self) -> None:
        self.arrange_parts()

    def on_resize(self) -> None:
        self.arrange_parts()

    def arrange_parts(self) -> None:
        """Give the board the largest scale that leaves room for the side, and the side what is left."""
        width, height = self.app.size.width, max(1, self.app.size.height - 3)
        board = Geometry.fit(self.game, self.look, width - GUTTERS - SIDE_USUAL, height)
        side = min(SIDE_MOST, width - GUTTERS - board.width)
        self._side.display = side >= SIDE_LEAST
        if side < SIDE_LEAST:
            board = Geometry.fit(self.game, self.look, width, height)
        tall = min(height, max(board.height, 27))
        self.board.styles.width, self.board.styles.height = min(width, board.width), tall
        self._side.styles.width, self._side.styles.height = max(0, side), tall
        self.graph.styles.height = self.graph_height(tall)
        self.graph.display = self.shell.panel_shown
        for panel in self.query(SearchPanel):
            panel.display = self.shows_panels()

    def graph_height(self, side_height: int) -> int:
        return 6 if side_height >= 30 else 4 if side_height >= 20 else 1

    def _title_line(self, width: int, height: int) -> list[Text]:
        left, right = self.title_text()
        line = spread(Text(" ") + left, right + Text(" "), width)
        line.style = self.look.style("band")
        return [line]

    def _status_line(self, width: int, height: int) -> list[Text]:
        text = self.status_text()
        if self.previewing and (chosen := self.panel.chosen):
            text = self.look.text(
                (f"The line after {chosen.move}. ", "best"), ("Esc returns to the game.", "muted")
            )
        return [Text(" " * max(1, min(self.board.region.x, width - text.cell_len))) + text]

    # Keys and clicks.

    def action_cursor(self, right: int, down: int) -> None:
        self.panel.choose(None)
        self.board.move_cursor(right, down)

    def action_pick(self) -> None:
        """Try the point under the cursor, or the move of the chosen row if it is for this position."""
        chosen = self.panel.chosen if self.previewing else None
        self.panel.choose(None)
        if not chosen:
            self.try_move(self.game.move_at(self.cursor))
        elif self.snapshot:
            self.try_move(chosen.move)

    def on_board_clicked(self) -> None:
        if self.previewing:  # the board that was clicked is not the game's
            self.panel.choose(None)
        else:
            self.action_pick()

    def action_type_move(self) -> None:
        def typed(text: str | None) -> None:
            if text:
                self.panel.choose(None)
                self.board.place_cursor(self.game.point_of(text) or self.cursor)
                self.try_move(self.game.decode(self.game.encode(text)))

        example = self.game.move_at((self.game.width // 2, self.game.height // 2))
        prompt = Prompt(
            "Move:", hint=f"Such as {example}", check=lambda text: text and self.game.encode(text)
        )
        self.app.push_screen(prompt, typed)

    def action_row(self, rows: int) -> None:
        if self.shows_panels():
            self.panel.step(rows)

    def on_search_panel_chosen(self) -> None:
        self.redraw_board()
        self._status.redraw()

    def action_toggle_panel(self) -> None:
        self.shell.panel_shown = not self.shell.panel_shown
        self.shell.preferences.set("panel", self.shell.panel_shown)
        self.panel.choose(None)
        self.redraw()

    def action_toggle_stones(self) -> None:
        self.shell.look = replace(self.look, large_stones=not self.look.large_stones)
        self.shell.preferences.set("large_stones", self.look.large_stones)
        self.redraw()

    def action_back(self) -> None:
        if self.panel.chosen:
            self.panel.choose(None)
        elif len(self.app.screen_stack) > 2:
            self.shell.leave()

    def action_glass(self, key: str) -> None:
        from .glass.launch import view_of_game  # which builds on this module

        self.panel.choose(None)
        self._go_on = self.hold()
        searched = self.searched.get(self.panel)
        self.app.push_screen(view_of_game(key, self.game, self.cursor, searched, self.engines()))

    def on_screen_resume(self) -> None:
        go_on, self._go_on = self._go_on, None
        if go_on:
            go_on()

    def action_help(self) -> None:
        self.app.push_screen(Help(self, PANEL_NOTES))


def title_parts(game: Game) -> list[tuple[str, str]]:
    """Such as `Go 9×9 · komi 7.5 · move 12`, for `Look.text`."""
    facts = [
        game.rules if game.rules and game.rules not in game.rule_sets[:1] else "",
        f"handicap {game.handicap}" if game.handicap else "",
        f"komi {game.komi:g}" if game.komi is not None else "",
        f"move {len(game.history)}" if game.history else "",
    ]
    name = f"{game.title} {game.width}×{game.height}" if game.sizes else game.title
    return [(name, "strong"), *((f" · {fact}", "muted") for fact in facts if fact)]
