"""What every screen with a game draws: a title, the board, a column beside it, a status line."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from ..ai.mcts.snapshot import Snapshot
from ..games import Game, Point
from ..games.text import printable
from .app import Shell, shell_of
from .board import Board, Overlay
from .board.geometry import Geometry
from .drawn import Lines, justified
from .graph import ChancesGraph
from .keys import KeyFooter, usual_word
from .look import Look
from .panel import SearchPanel

SIDE_LEAST, SIDE_USUAL, SIDE_MOST = 22, 33, 64  # cells across
GUTTERS = 4  # before the board, between it and the side, and after that
MARKED = 3  # candidates marked on the board


class BoardLayout(Screen[None]):
    """Knows the game on show (`game`), its search (`snapshot`) and the cursor (`cursor`).

    A subclass sets `game`, calls `show_search` and `say`, and then `redraw`. It may override
    `compose_side`, `title_text` and `overlay`.
    """

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    BoardLayout { overflow: hidden hidden; }
    BoardLayout #title, BoardLayout #status { height: 1; }
    BoardLayout #body { height: 1fr; align: center middle; }
    BoardLayout #side { margin-left: 2; }
    BoardLayout ChancesGraph { margin-top: 1; }
    """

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
        self._margin = 1  # cells to the left of the board, and to the right of the side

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

    def status_aside(self) -> Text:
        """For the right end of the status line, when that is free."""
        return Text()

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
        used = board.width + (2 + side) * self._side.display
        self._margin = max(1, (width - used) // 2)
        tall = min(height, max(board.height, 27))
        self.board.styles.width, self.board.styles.height = min(width, board.width), tall
        self._side.styles.width, self._side.styles.height = max(0, side), tall
        for graph in self.query(ChancesGraph):
            graph.styles.height = self.graph_height(tall)
        for panel in self.query(SearchPanel):
            panel.display = self.shows_panels()

    def graph_height(self, side_height: int) -> int:
        return 6 if side_height >= 30 else 4 if side_height >= 20 else 1

    def _title_line(self, width: int, height: int) -> list[Text]:
        left, right = self.title_text()
        line = justified(Text(" ") + left, right + Text(" "), width)
        line.style = self.look.style("band")
        return [line]

    def _status_line(self, width: int, height: int) -> list[Text]:
        text = self.status_text()
        if self.previewing and (chosen := self.panel.chosen):
            text = self.look.text(
                (f"The line after {chosen.move}. ", "best"), ("Esc returns to the game.", "muted")
            )
        text = Text(" " * max(1, min(self._margin, width - text.cell_len))) + text
        aside, width = self.status_aside(), width - self._margin + 1
        return [justified(text, aside, width) if text.cell_len + 2 + aside.cell_len <= width else text]


def title_parts(game: Game) -> list[tuple[str, str]]:
    """Such as `Go 9×9 · komi 7.5 · move 12`, for `Look.text`."""
    facts = [
        game.rules if game.rules and game.rules not in game.rule_sets[:1] else "",
        f"handicap {game.handicap}" if game.handicap else "",
        f"komi {game.komi:g}" if game.komi is not None else "",
        f"move {len(game.history)}" if game.history else "",
    ]
    return [(game.full_title, "strong"), *((f" · {fact}", "muted") for fact in facts if fact)]
