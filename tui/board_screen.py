"""The base of every screen that shows a game, with the keys and clicks that they all take."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from ..ai.players.engine import Engine
from .board.geometry import Geometry
from .board_layout import BoardLayout
from .dialogs import Prompt
from .keys import Help

GLASS_KEYS = (
    ("t", "stepper", "Step through a search of this position"),
    ("e", "tree", "Explore the search tree"),
    ("w", "why not", "Why not the move under the cursor?"),
    ("m", "heat", "Heat maps of visits, Q and territory"),
)
PANEL_NOTES = [
    ("Visits", "Simulations that began with this move, some kept from earlier turns"),
    ("Q", "Their mean result for the side named: win 1, draw 0.5, loss 0"),
    ("P", "The prior: how likely the move looked before any simulation"),
    ("V", "The value that selection uses: Q with RAVE, proofs and the like"),
    ("UCT", "That value plus a bonus for few visits; the highest is tried next"),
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


class BoardScreen(BoardLayout):
    """A subclass binds `cursor_keys` and Enter (to `pick`), and overrides `try_move`."""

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
        *(Binding(key, f"glass('{key}')", word, show=False, tooltip=tip) for key, word, tip in GLASS_KEYS),
        Binding("z", "toggle_stones", "stones", show=False, tooltip="Large stones, or plain ones"),
        Binding("escape", "back", "back", show=False, tooltip="Leave a line, or go back to the last screen"),
        Binding("question_mark", "help", "help", tooltip="This page"),
        Binding("q", "app.quit", "quit", tooltip="Quit"),
    ]

    _go_on: Callable[[], object] | None = None

    def try_move(self, move: str) -> None:
        """The person chose this point, or typed this move. It may be illegal."""

    def engines(self) -> list[Engine]:
        """Those whose trees the glass box may look into."""
        return []

    def hold(self) -> Callable[[], object]:
        """Stand still while the glass box is open. Returns what lets it go on."""
        return lambda: None

    def status_aside(self) -> Text:
        """The footer has no room for the keys that look inside the search, so they stand above it."""
        keys = GLASS_KEYS if self.shell.panel_shown and not self.game.is_over() else ()
        return self.look.text(
            *(part for key, word, _ in keys for part in ((f" {key}", "key"), (f" {word} ", "muted")))
        )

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
        shown, plain = (
            Geometry.fit(self.game, look, *self.board.size)
            for look in (self.look, replace(self.look, stones="plain"))
        )
        was_large = shown != plain or self.look.stones == "large"
        self.shell.look = replace(self.look, stones="plain" if was_large else "large")
        self.shell.preferences.set("stones", self.look.stones)
        self.say("Plain stones" if was_large else "Large stones, where there is room")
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
        self.app.push_screen(view_of_game(key, self.game, self.board.point_in_view, searched, self.engines()))

    def on_screen_resume(self) -> None:
        go_on, self._go_on = self._go_on, None
        if go_on:
            go_on()

    def action_help(self) -> None:
        self.app.push_screen(Help(self, PANEL_NOTES))
