"""What minimax knows of a game: a static evaluation, and which moves to try."""

from typing import Any

from ...games.native import Struct, struct
from ...games.position import Moves


@struct
class StaticEvaluation(Struct):
    """This one sees only finished games. A game's own replaces what it can do better."""

    def evaluate(self, position: Any) -> int:
        """How much better Black stands."""
        return 0

    def final_reward(self, position: Any, scratch: Moves) -> float:
        return position.result()

    def list_moves(self, position: Any, moves: Moves) -> None:
        position.list_moves(moves)
