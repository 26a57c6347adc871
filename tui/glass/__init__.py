"""The glass box: five views of one search. `open_stepper` is the way in for a Python program."""

from .screen import open_stepper

__all__ = ["open_stepper"]
