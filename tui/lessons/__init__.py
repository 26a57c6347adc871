"""The lessons of `mctsplay learn`. Each is one screen, in a module named after its topic."""

from .contents import ContentsScreen, lesson_screen

__all__ = ["ContentsScreen", "lesson_screen"]
