"""What minimax knows of Go, which is very little."""

from ....games.go.board import BORDER
from ....games.go.position import GoPosition
from ....games.native import struct
from ....games.position import Moves
from .. import StaticEvaluation


@struct
class GoEvaluation(StaticEvaluation):
    def evaluate(self, position: GoPosition) -> int:
        """Two for each stone not in atari, and one for each empty point that only one colour touches."""
        lead, stones = 0, position.stones
        for point in range(position.stride, position.point_count() - position.stride):
            stone = stones[point]
            if stone == 0:
                up, left, right, down = position.neighbors(point)
                near = (
                    stones[up] % BORDER
                    | stones[left] % BORDER
                    | stones[right] % BORDER
                    | stones[down] % BORDER
                )
                lead += (near & 1) - (near >> 1)
            elif stone != BORDER and not position.in_atari(position.group[point]):
                lead += 2 * ((stone & 1) - (stone >> 1))
        return lead

    def final_reward(self, position: GoPosition, scratch: Moves) -> float:
        return position.reward(scratch)
