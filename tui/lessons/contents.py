"""The list of lessons."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from ...ai.teaching.syllabus import TOPICS
from ..glass.page import Page
from ..glass.words import prose
from .lesson import lesson_screen

WELCOME = (
    "Monte Carlo tree search picks a move by playing many random games, and by spending more of them on the "
    "moves that do well. These lessons build it up, one idea a screen, in about twenty minutes. Every result "
    "in them is worked out as you watch."
)
AFTERWARDS = (
    "In any game, `t` steps through the search, `e` explores its tree and `w` asks why not your move."
)


class ContentsScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter,space,right,l",
            "open",
            "open",
            tooltip="Open the lesson; so does its number, with 0 for 10",
        ),
        Binding("down,j", "choose(1)", "choose", key_display="↑↓", tooltip="Choose a lesson"),
        Binding("up,k", "choose(-1)", show=False),
        *(Binding(str((index + 1) % 10), f"open({index})", show=False) for index in range(len(TOPICS))),
    ]
    _chosen = 0

    def title_text(self) -> Text:
        return self.look.text((" Learn Monte Carlo tree search ", "banner"))

    def intro_lines(self, width: int) -> list[Text]:
        return [Text(), *prose(self.look, width, WELCOME), Text()]

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        lines = [
            self.look.text(
                (f"{'▸' if index == self._chosen else ' '} {index + 1:>2}  ", "key"),
                (f"{topic.title:<19}", "strong"),
                (f"{topic.question:<52}", "muted"),
            )
            for index, topic in enumerate(TOPICS)
        ]
        lines[self._chosen].stylize(self.look.style("chosen"))
        return [*lines, Text(), *prose(self.look, width, AFTERWARDS)]

    def action_choose(self, rows: int) -> None:
        self._chosen = (self._chosen + rows) % len(TOPICS)
        self.redraw()

    def action_open(self, index: int | None = None) -> None:
        self._chosen = self._chosen if index is None else index
        self.redraw()
        self.app.push_screen(lesson_screen(self._chosen))

    def on_click(self, event: events.Click) -> None:
        if (
            event.widget
            and event.widget.id == "body"
            and (row := event.screen_y - event.widget.region.y) < len(TOPICS)
        ):
            self.action_open(row)
