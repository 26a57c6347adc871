"""A game on show: the board, and a column beside it that holds the search panel and whatever else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget

from ..ai.mcts.snapshot import Snapshot
from ..ai.players.engine import Engine
from ..games import Game
from .board import Board, Overlay
from .board.geometry import Geometry
from .dialogs import Prompt
from .drawn import justified
from .frame import Frame
from .glass.screen import glass_over
from .keys import HELP_KEY, QUIT_KEY, key, pair
from .panel import SearchPanel

SIDE_LEAST, SIDE_USUAL, SIDE_MOST = 22, 33, 64  # cells across
GUTTERS = 4  # before the board, between it and the side, and after that
MARKED = 3  # candidates marked on the board

GLASS_KEYS = (
    ("t", "stepper", "Step through a search of this position"),
    ("e", "tree", "Explore the search tree"),
    ("w", "why not", "Why not the move under the cursor?"),
    ("m", "heat", "Heat maps of visits, Q and territory"),
)
ROW_KEYS = ("right_square_bracket,tab", "left_square_bracket,shift+tab", "] [ Tab")
ROW_TIP = "Choose a row of the panel, and see its line on the board"
# For a screen whose GameView is `view`, and which has an `action_glass`.
VIEW_KEYS = (
    key("colon", "view.type_move", "type", "Type a move, such as d4", show=False),
    *pair(ROW_KEYS, "view.choose_row({})", "lines", ROW_TIP, show=False),
    key("a", "view.toggle_panel", "panel", "Hide or show the panel, marks and graph", show=False),
    *(key(letter, f"glass('{letter}')", word, tip, show=False) for letter, word, tip in GLASS_KEYS),
    key("z", "view.toggle_stones", "stones", "Large stones, or plain ones", show=False),
    key("escape", "view.back", "back", "Leave a line, or go back to the last screen", show=False),
    HELP_KEY,
    QUIT_KEY,
)


class GameView(Horizontal, can_focus=True):
    """Keys pass through it on their way to the screen, and so cannot overtake the messages that it posts."""

    DEFAULT_CSS = """
    GameView { align: center middle; }
    GameView > Vertical { margin-left: 2; }
    GameView ChancesGraph { margin-top: 1; }
    """

    @dataclass
    class Picked(Message):
        move: str  # which may be illegal

    class CursorMoved(Message):
        pass

    def __init__(
        self, frame: Frame, game: Game, side: Sequence[Widget], decorate: Callable[[Overlay], Overlay]
    ) -> None:
        """`decorate` adds the screen's own marks to those of the candidate moves."""
        self.board, self._side = Board(game), Vertical(*side)
        super().__init__(self.board, self._side, id="body")
        self.game = game
        self.panels = [widget for widget in side if isinstance(widget, SearchPanel)]
        self.panel = self.panels[0]  # the one that keys and marks follow
        self._frame, self._decorate = frame, decorate
        self._margin = 1  # cells to the left of the board, and to the right of the side

    @property
    def snapshot(self) -> Snapshot | None:
        """The search of the position on the board. The panel may still show that of an earlier one."""
        searched = self.panel.game
        return self.panel.snapshot if searched and searched.steps == self.game.steps else None

    @property
    def previewing(self) -> bool:
        return self._frame.shell.panel_shown and self.panel.chosen is not None

    def candidates(self, snapshot: Snapshot | None) -> list[str]:
        """The moves to mark on the board."""
        children = snapshot.children[:MARKED] if snapshot and self._frame.shell.panel_shown else ()
        return [child.move for child in children if child.visits]

    def show(self, game: Game) -> None:
        self.game = game
        if self.previewing and self.panel.game and self.panel.chosen:
            self.board.show(self.panel.game, Overlay(line=self.panel.chosen.pv))
        else:
            self.board.show(game, self._decorate(Overlay(ranks=self.candidates(self.snapshot))))

    def show_search(self, snapshot: Snapshot | None, game: Game) -> None:
        """`game` must not change afterwards. Of two panels, its mover's shows the search."""
        panel = self.panels[game.to_move % len(self.panels)]
        if panel is not self.panel or panel.game is not game:
            self.panel.choose(None)
        self.panel = panel
        panel.show(snapshot, game)
        self.show(self.game)

    def arrange_parts(self, panels_shown: bool) -> tuple[int, int]:
        """Give the board the largest scale that leaves room for the side. Returns the size of the side."""
        (width, height), look = self._frame.body_size, self._frame.look
        board = Geometry.fit(self.game, look, width - GUTTERS - SIDE_USUAL, height)
        side = max(0, min(SIDE_MOST, width - GUTTERS - board.width))
        self._side.display = side >= SIDE_LEAST
        if side < SIDE_LEAST:
            board = Geometry.fit(self.game, look, width, height)
        used = board.width + (2 + side) * self._side.display
        self._margin = max(1, (width - used) // 2)
        tall = min(height, max(board.height, 27))
        self.board.styles.width, self.board.styles.height = min(width, board.width), tall
        self._side.styles.width, self._side.styles.height = side, tall
        for panel in self.panels:
            panel.display = panels_shown
        return side, tall

    def status_line(self, text: Text, width: int) -> Text:
        """Under the board. The footer has no room for the keys of the glass box, so they stand here."""
        look = self._frame.look
        if self.previewing and (row := self.panel.chosen):
            text = look.text((f"The line after {row.move}. ", "best"), ("Esc returns to the game.", "muted"))
        text = Text(" " * max(1, min(self._margin, width - text.cell_len))) + text
        keys = GLASS_KEYS if self._frame.shell.panel_shown and not self.game.is_over() else ()
        aside, width = look.keys(*(each[:2] for each in keys)), width - self._margin + 1
        return justified(text, aside, width) if text.cell_len + 2 + aside.cell_len <= width else text

    # Keys and clicks.

    def move_cursor(self, right: int, down: int) -> None:
        self.panel.choose(None)
        self.board.move_cursor(right, down)
        self.post_message(self.CursorMoved())

    def pick(self) -> None:
        """The point under the cursor, or the move of the chosen row if that is for this position."""
        chosen = self.panel.chosen if self.previewing else None
        self.panel.choose(None)
        if chosen:
            if self.snapshot:
                self.post_message(self.Picked(chosen.move))
        elif self.board.cursor_shown:
            self.post_message(self.Picked(self.game.move_at(self.board.cursor)))
        else:  # nobody means to play on a point that they cannot see
            self.move_cursor(0, 0)

    def on_board_clicked(self) -> None:
        if self.previewing:  # the board that was clicked is not the game's
            self.panel.choose(None)
        else:
            self.pick()

    def type_move(self) -> None:
        def typed(text: str) -> None:
            self.panel.choose(None)
            self.board.place_cursor(self.game.point_of(text) or self.board.cursor)
            self.post_message(self.Picked(self.game.decode(self.game.encode(text))))

        hint = f"Such as {self.game.move_at((self.game.width // 2, self.game.height // 2))}"
        self._frame.ask(Prompt("Move:", hint=hint, check=lambda text: text and self.game.encode(text)), typed)

    def choose_row(self, rows: int) -> None:
        if self.panel.display:
            self.panel.step(rows)

    def on_search_panel_chosen(self) -> None:
        self.show(self.game)
        self._frame.status.redraw()

    def toggle_panel(self) -> None:
        shell = self._frame.shell
        shell.panel_shown = not shell.panel_shown
        shell.preferences.set("panel", shell.panel_shown)
        self.panel.choose(None)
        self._frame.redraw()

    def toggle_stones(self) -> None:
        shell = self._frame.shell
        plain = replace(shell.look, stones="plain")
        sizes = {Geometry.fit(self.game, look, *self.board.size) for look in (shell.look, plain)}
        was_large = len(sizes) > 1 or shell.look.stones == "large"
        shell.look = plain if was_large else replace(plain, stones="large")
        shell.preferences.set("stones", shell.look.stones)
        self._frame.say("Plain stones" if was_large else "Large stones, where there is room")
        self._frame.redraw()

    def back(self) -> None:
        if self.panel.chosen:
            self.panel.choose(None)
        elif self._frame.shell.can_go_back:
            self._frame.shell.leave()

    def open_glass(self, key: str, engines: Sequence[Engine], outsider: bool = False) -> None:
        """`engines` are those whose trees it may look into. With `outsider`, another program analyses."""
        self.panel.choose(None)
        glass = glass_over(key, self.game, self.board.point_in_view, self.panel.game, engines)
        glass.stands_in = outsider or any(each.snapshot and not each.snapshot.formula for each in self.panels)
        self.app.push_screen(glass)


def title_parts(game: Game, moves: bool = True) -> list[tuple[str, str]]:
    """Such as `Go 9×9 · komi 7.5 · move 12`, for `Look.text`."""
    facts = [
        game.rules if game.rules and game.rules not in game.rule_sets[:1] else "",
        f"handicap {game.handicap}" if game.handicap else "",
        f"komi {game.komi:g}" if game.komi is not None else "",
        f"move {len(game.history)}" if game.history and moves else "",
    ]
    return [(game.full_title, "strong"), *((f" · {fact}", "muted") for fact in facts if fact)]
