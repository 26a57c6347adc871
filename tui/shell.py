"""The shell around every screen: theme, signals, the order of keys, and the exit code."""

import asyncio
import contextlib
import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, cast

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from ..games.text import printable
from .lifeline import Lifeline, Outlet
from .look import THEME, AsciiFilter, Look
from .session.preferences import Preferences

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
        # With its own colours, Textual would answer NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        if colors is None:
            colors = 16 if self.console.color_system in ("standard", "windows") else 256
        ascii = ascii or not (sys.__stderr__ and sys.__stderr__.encoding.lower().startswith("utf"))
        self.preferences = Preferences()
        self.look = Look(
            ascii,
            0 if self.no_color else colors,
            self.preferences.get("stones", "auto"),
            # VS Code darkens text until it has enough contrast, which makes white on wood nearly black.
            hollow_white=os.environ.get("TERM_PROGRAM") == "vscode",
        )
        self.panel_shown: bool = not no_panel and self.preferences.get("panel", True)
        self.pace = pace
        self.farewell: list[str] = []  # lines to print once the terminal is restored
        self.typed: asyncio.Queue[events.Key] = asyncio.Queue()  # keys that wait for their turn
        self._first = first
        self._lifeline = Lifeline(self._end)
        self._ascii_filters = [AsciiFilter()] if ascii else []
        self.animation_level = "none"
        self.register_theme(THEME)
        self.theme = THEME.name if self.look.colors > 16 else "ansi-dark"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def _build_driver(self, headless: bool, *arguments: Any, **named: Any) -> Driver:
        driver: Any = super()._build_driver(headless, *arguments, **named)
        if not headless:
            driver._file = Outlet(driver._file, self._lifeline)
        return driver

    def _end(self, code: int) -> None:
        if self.is_running and not self._exit:
            self.call_later(self.exit, None, code)  # which any thread may do

    def on_mount(self) -> None:
        self.push_screen(self._first())
        self.run_worker(self._hand_out_keys(), group="keys")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and event.key != "ctrl+c":
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _hand_out_keys(self) -> None:
        """One at a time. Textual would send all of a quickly typed `:d4` to the board, not the prompt."""
        while True:
            key = await self.typed.get()
            if self.screen_stack:
                await super().on_event(key)
            for _ in range(2):  # for the key, and then for what it set off
                await self._catch_up()
            self.typed.task_done()

    async def _catch_up(self) -> None:
        """Wait until each queue on a key's way has dealt with what is in it now."""
        for node in (self.focused or self.screen).ancestors_with_self if self.screen_stack else ():
            reached = asyncio.Event()
            if node.call_later(reached.set):
                with contextlib.suppress(TimeoutError):  # a node that is closing may never get there
                    async with asyncio.timeout(1):
                        await reached.wait()

    @property
    def can_go_back(self) -> bool:
        return len(self.screen_stack) > 2  # Textual keeps a blank screen at the bottom

    def leave(self) -> None:
        """Close the top screen, or quit if there is none under it."""
        if self.can_go_back:
            self.pop_screen()
        else:
            self.exit()

    def run_to_exit(self) -> int:
        """Run, print the farewell lines, and give the exit code."""
        # Keys should not queue behind a thread that is importing or loading the engine.
        sys.setswitchinterval(0.001)
        # Nor behind the collector, whose full passes are slow once Numba is loaded: make them rare.
        gc.set_threshold(20_000)
        with self._lifeline.held():
            self.run()
            if sys.stdout:
                lines = "".join(f"{printable(line)}\n" for line in self.farewell)
                print(lines, end="", file=Outlet(sys.stdout, self._lifeline), flush=True)
        gc.freeze()  # spares the exit several more of them
        return self.return_code or 0


def shell_of(node: DOMNode) -> Shell:
    return cast(Shell, node.app)
