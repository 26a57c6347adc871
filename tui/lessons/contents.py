"""The list of lessons."""

import importlib
from collections.abc import Sequence

from rich.text import Text
from textual import events

from ...ai.teaching.syllabus import TOPICS
from ..drawn import Lines
from ..frame import Frame
from ..keys import UP_DOWN, bindings, key, pair
from .lesson import Lesson

WELCOME = (
    "Monte Carlo tree search picks a move by playing many random games, and by spending more of them on the "
    "moves that do well. These lessons build it up, one idea a screen, in about twenty minutes. Every result "
    "in them is worked out as you watch."
)
AFTERWARDS = (
    "In any game, `t` steps through the search, `e` explores its tree and `w` asks why not your move."
)


def lesson_screen(index: int) -> Lesson:
    """Each is loaded only when it is opened, since some bring the compiled search with them."""
    return importlib.import_module(f".{TOPICS[index].name}", __package__).LessonScreen()


class ContentsScreen(Frame):
    BINDINGS = bindings(
        key("enter,space,right,l", "open", "open", "Open the lesson; so does its number, with 0 for 10"),
        pair(UP_DOWN, "choose({})", "choose", "Choose a lesson"),
        (key(str((index + 1) % 10), f"open({index})") for index in range(len(TOPICS))),
    )

    def __init__(self) -> None:
        super().__init__(page=True)
        self.body = [Lines(self._lines, id="body")]
        self._chosen = 0
        self._top = 0  # the screen's line for the first lesson

    def title_text(self) -> tuple[Text, Text]:
        return self.look.text((" Learn Monte Carlo tree search ", "banner")), Text()

    def _lines(self, width: int, height: int) -> Sequence[Text]:
        welcome = [Text(), *self.look.prose(width, WELCOME), Text()]
        self._top = 1 + len(welcome)
        lines = [
            self.look.text(
                (f"{'▸' if index == self._chosen else ' '} {index + 1:>2}  ", "key"),
                (f"{topic.title:<19}", "strong"),
                (f"{topic.question:<52}", "muted"),
            )
            for index, topic in enumerate(TOPICS)
        ]
        lines[self._chosen].stylize(self.look.style("chosen"))
        return [*welcome, *lines, Text(), *self.look.prose(width, AFTERWARDS)]

    def action_choose(self, rows: int) -> None:
        self._chosen = (self._chosen + rows) % len(TOPICS)
        self.redraw()

    def action_open(self, index: int | None = None) -> None:
        self._chosen = self._chosen if index is None else index
        self.redraw()
        self.app.push_screen(lesson_screen(self._chosen))

    def on_click(self, event: events.Click) -> None:
        if 0 <= (row := event.screen_y - self._top) < len(TOPICS):
            self.action_open(row)
