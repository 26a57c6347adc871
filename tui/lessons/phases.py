"""The stepper, on Nim and on tic-tac-toe."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from ...ai.teaching.lab import Lab
from ...ai.teaching.nim import Nim
from ...ai.teaching.positions import AnyGame
from ...games import TicTacToe
from ..glass.stepper import StepperScreen
from .lesson import Lesson

STONES = 7  # few enough that a hundred simulations find the win


class LessonScreen(Lesson, StepperScreen):
    TEXT = (
        "UCT keeps a *tree* of moves, each with its wins and visits, and a simulation adds at most one move. "
        "In *Nim*, A and B take 1 to 3 stones; the last one wins."
    )
    TRY = "`Space` through five simulations, then `2` for 100. `x`: Nim or tic-tac-toe."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "other_game", "game", show=False, tooltip="Nim, or tic-tac-toe")
    ]
    UNUSED = ("engine",)

    def __init__(self, game: AnyGame | None = None) -> None:
        super().__init__(Lab(game or Nim(STONES)))

    def action_other_game(self) -> None:
        self.drop_work()
        self.app.switch_screen(LessonScreen(TicTacToe() if isinstance(self.lab.game, Nim) else None))
