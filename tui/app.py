"""The shell around every screen: theme, signals, Ctrl+C and the exit code."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, cast

from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen

from ..ai.play.preferences import Preferences
from .look import THEME, AsciiFilter, Look

DEFAULT_PACE = 1.0


class Shell(App[None]):
    """Runs the screen that `first` makes. Closing the last screen (`leave`) ends the program."""

    TITLE = "mctsplay"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", "quit", show=False, priority=True, tooltip="Quit from anywhere")
    ]

    def __init__(
        self,
        first: Callable[[], Screen[Any]],
        *,
        ascii: bool = False,
        no_panel: bool = False,
        pace: float = DEFAULT_PACE,
        colors: int | None = None,
    ) -> None:
        super().__init__()
        if colors is None:
            colors = 16 if self.console.color_system in ("standard", "windows") else 256
        self.preferences = Preferences()
        self.look = Look(ascii, 0 if self.no_color else colors, self.preferences.get("large_stones", True))
        self.panel_shown: bool = not no_panel and self.preferences.get("panel", True)
        self.pace = pace
        self.farewell: list[str] = []  # lines to print once the terminal is restored
        self._first = first
        self._ascii_filters = [AsciiFilter()] if ascii else []
        self.animation_level = "none"
        self.register_theme(THEME)
        self.theme = THEME.name if self.look.colors > 16 else "ansi-dark"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def on_mount(self) -> None:
        # Left alone, these signals would skip every clean-up and leave the terminal unusable.
        for name in () if self.is_headless else ("SIGTERM", "SIGHUP", "SIGINT"):
            with contextlib.suppress(AttributeError, NotImplementedError):  # Windows
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self.push_screen(self._first())

    def leave(self) -> None:
        """Close the top screen, or quit if there is none under it."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def run_to_exit(self) -> int:
        """Run, and give the exit code."""
        # Keys should not queue behind a thread that is importing or loading the engine.
        sys.setswitchinterval(0.001)
        self.run()
        return self.return_code or 0


def shell_of(node: DOMNode) -> Shell:
    return cast(Shell, node.app)
