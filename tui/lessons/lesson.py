"""The base of a lesson: a few sentences, a thing to try, and what to take from it."""

import importlib
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from ...ai.teaching.syllabus import TOPICS
from ..glass.page import Page
from ..glass.words import prose


class Lesson(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "turn(1)", "next lesson", show=False, tooltip="The next lesson"),
        Binding("b", "turn(-1)", "back", show=False, tooltip="The lesson before"),
    ]
    TEXT: ClassVar[str]
    TRY: ClassVar[str]
    UNUSED: ClassVar[tuple[str, ...]] = ()  # actions of a view that this lesson does without

    @property
    def index(self) -> int:
        """Its topic is the one that its module is named after."""
        return [topic.name for topic in TOPICS].index(type(self).__module__.rpartition(".")[2])

    def title_text(self) -> Text:
        last = self.index == len(TOPICS) - 1
        return self.look.text(
            (f"Lesson {self.index + 1} of {len(TOPICS)}  ", "muted"),
            (f" {TOPICS[self.index].title} ", "banner"),
            ("   n", "key"),
            (" finish" if last else " next", "muted"),
            ("  b" * bool(self.index), "key"),
            (" back" * bool(self.index), "muted"),
        )

    def intro_lines(self, width: int) -> list[Text]:
        gap = [Text()] * (self.app.size.height >= 30)
        task = prose(self.look, width, f"`Try:` {self.TRY}")
        return [
            *gap,
            *prose(self.look, width, self.TEXT),
            *gap,
            *task,
            self.look.text(("─" * width, "faint")),
        ]

    def with_moral(self, lines: Sequence[Text], moral: str, width: int, height: int) -> list[Text]:
        """The lines, and under them the point of the lesson, which has first call on the room."""
        ending = [Text(), *prose(self.look, width, moral)] if moral else []
        return [*lines[: max(0, height - len(ending))], *ending]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("view", *self.UNUSED) and super().check_action(action, parameters)

    def action_turn(self, pages: int) -> None:
        index = self.index + pages
        if index == len(TOPICS):
            self.action_close()
        elif index >= 0:
            self.drop_work()
            self.app.switch_screen(lesson_screen(index))


def lesson_screen(index: int) -> Lesson:
    return importlib.import_module(f".{TOPICS[index].name}", __package__).LessonScreen()
