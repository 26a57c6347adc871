"""The base of a lesson: a few sentences, a thing to try, and what to take from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.text import Text
from textual.message import Message

from ...ai.teaching.lab import Lab
from ...ai.teaching.syllabus import TOPICS
from ..drawn import Lines
from ..frame import Frame
from ..glass.view import View
from ..keys import bindings, key


class Lesson(Frame):
    """Under its text, a lesson shows a view of the glass box, its own `body_lines`, or its own widgets."""

    BINDINGS = bindings(
        key("n", "turn(1)", "next lesson", "The next lesson", show=False),
        key("b", "turn(-1)", "back", "The lesson before", show=False),
    )
    TEXT: ClassVar[str]
    TRY: ClassVar[str]

    @dataclass
    class Turned(Message):
        index: int  # of the lesson to show in this one's place

    def __init__(self, view: type[View[Any]] | None = None, lab: Lab | None = None) -> None:
        super().__init__(page=True, notes=view.NOTES if view else ())
        self.view = view(self, lab) if view and lab else None
        if self.view:
            self.view.engine_is_fixed = True
        self._intro = Lines(lambda width, _: self._intro_lines(width))
        self.body = [self._intro, self.view or Lines(self.body_lines, id="body")]

    def arrange_exercise(self, width: int, height: int) -> None:
        if self.view:
            self.view.arrange_parts(width, height)

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def arrange_body(self) -> None:
        width, height = self.body_size
        self._intro.styles.height = rows = len(self._intro_lines(width))
        self.arrange_exercise(width, max(1, height - rows))

    def status_text(self) -> Text:
        return self.view.status_text() if self.view else Text()

    @property
    def index(self) -> int:
        """Its topic is the one that its module is named after."""
        return [topic.name for topic in TOPICS].index(type(self).__module__.rpartition(".")[2])

    def title_text(self) -> tuple[Text, Text]:
        last = self.index == len(TOPICS) - 1
        title = self.look.text(
            (f"Lesson {self.index + 1} of {len(TOPICS)}  ", "muted"),
            (f" {TOPICS[self.index].title} ", "banner"),
            ("   n", "key"),
            (" finish" if last else " next", "muted"),
            ("  b" * bool(self.index), "key"),
            (" back" * bool(self.index), "muted"),
        )
        return title, Text()

    def _intro_lines(self, width: int) -> list[Text]:
        gap = [Text()] * (self.app.size.height >= 30)
        text, task = (self.look.prose(width, words) for words in (self.TEXT, f"`Try:` {self.TRY}"))
        return [*gap, *text, *gap, *task, self.look.text(("─" * width, "faint"))]

    def with_moral(self, lines: Sequence[Text], moral: str, width: int, height: int) -> list[Text]:
        """The lines, and under them the point of the lesson, which has first call on the room."""
        ending = [Text(), *self.look.prose(width, moral)] if moral else []
        return [*lines[: max(0, height - len(ending))], *ending]

    def action_turn(self, pages: int) -> None:
        index = self.index + pages
        if index == len(TOPICS):
            self.action_close()
        elif index >= 0:
            self.jobs.drop()
            self.app.post_message(self.Turned(index))
