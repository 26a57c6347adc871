"""The screen for stepping through, analysing, reviewing and editing a record."""

from .screen import ReplayScreen

__all__ = ["ReplayScreen"]
