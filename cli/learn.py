"""The lessons."""

from typing import Any

import click

from ..ai.teaching.syllabus import TOPICS
from .screen import SCREEN_OPTIONS, require_terminal, run_screen

NAMES = [topic.name for topic in TOPICS]
LIST = "\n".join(f"  {number:>2}  {topic.name:<9} {topic.question}" for number, topic in enumerate(TOPICS, 1))


class LessonName(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        by_number = {str(number): name for number, name in enumerate(NAMES, 1)}
        return super().convert(by_number.get(value, value), param, ctx)


@click.command(epilog=f"\b\nLessons:\n{LIST}\n\nExample: mctsplay learn phases")
@click.argument("lesson", type=LessonName(NAMES, case_sensitive=False), required=False, metavar="[LESSON]")
@SCREEN_OPTIONS["ascii"]
def learn(lesson: str | None, ascii: bool | None) -> None:
    """Learn how the search works, in short interactive lessons.

    LESSON is a name or a number. With none, it opens the list.
    """
    require_terminal("mctsplay analyze tictactoe")
    from ..tui.lessons import ContentsScreen, lesson_screen

    run_screen(
        lambda: lesson_screen(NAMES.index(lesson)) if lesson else ContentsScreen(), {"ascii": bool(ascii)}
    )
