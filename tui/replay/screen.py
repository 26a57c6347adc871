"""The replay screen's keys, and playing on from a position."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from ..board_screen import PANEL_NOTES, cursor_keys
from ..keys import Help
from ..play.play_screen import PlayScreen
from ..session.session import Session
from .reviewing import ReviewingScreen

FAR = 10**9
NOTES = [
    ("? ??", "A mistake, and a blunder, with the fall in the player's chances"),
    ("+", "On the board, the better move. Letters are the moves at a fork"),
    *PANEL_NOTES,
]


def _key(
    keys: str, action: str, word: str, tooltip: str, label: str | None = None, show: bool = False
) -> Binding:
    return Binding(keys, action, word, show=show, key_display=label, tooltip=tooltip)


class ReplayScreen(ReviewingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        _key("right", "step(1)", "step", "A move back, or on", "← →", show=True),
        _key("n", "mistake(1)", "mistake", "The next worst mistake, or the one before", "n N", show=True),
        _key("b", "better", "better", "Go into the better line for this mistake", show=True),
        _key("s", "save", "save", "Save the file", show=True),
        _key("r", "review", "review", "Review the whole game, or stop reviewing", show=True),
        _key("space", "analyse", "analyse", "Live analysis on and off", show=True),
        _key("down", "switch(1)", "line", "Switch variation", "↑ ↓", show=True),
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
            "save": not self.document.changed,
            "review": self.review is not None,
            "switch(1)": not any(len(node.children) > 1 for node in self.browser.cursor.path),
        }
        return None if useless.get(binding.action) else super().footer_word(binding)

    def action_help(self) -> None:
        self.app.push_screen(Help(self, NOTES))

    def action_play_on(self) -> None:
        """The person takes the side to move, in a new game with a file of its own."""
        if self.game.is_over():
            self.say("The game is over here. Step back to play on.", "muted")
            return
        self.analysing = False
        self.go(None)
        self.app.push_screen(PlayScreen(Session.against(self.opponent, self.game.copy())))
