"""The board widget, for any game."""

from .painter import Mark, Overlay
from .widget import Board

__all__ = ["Board", "Mark", "Overlay"]
