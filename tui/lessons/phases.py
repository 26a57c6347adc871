"""The stepper, on Nim and on tic-tac-toe."""

from ...ai.teaching.lab import Lab
from ...ai.teaching.nim import Nim
from ...ai.teaching.positions import AnyGame
from ...games import TicTacToe
from ..glass.stepper import Stepper
from ..keys import bindings, key
from .lesson import Lesson

STONES = 7  # few enough that a hundred simulations find the win


class LessonScreen(Lesson):
    TEXT = (
        "UCT keeps a *tree* of moves, each with its wins and visits, and a simulation adds at most one move. "
        "In *Nim*, A and B take 1 to 3 stones; the last one wins."
    )
    TRY = "`Space` through five simulations, then `2` for 100. `x`: Nim or tic-tac-toe."
    BINDINGS = bindings(key("x", "other_game", "game", "Nim, or tic-tac-toe", show=False))

    def __init__(self, game: AnyGame | None = None) -> None:
        self.game = game or Nim(STONES)
        super().__init__(Stepper, Lab(self.game))

    def action_other_game(self) -> None:
        self.replace_with(LessonScreen(TicTacToe() if isinstance(self.game, Nim) else None))
