"""Go: playouts with tactics and shape, and priors learned from the engine's own games."""

from ....games.go.board import BORDER
from ....games.go.position import GoPosition
from ....games.native import struct
from ....games.position import Moves
from .. import ForeignNetworks, Openings, Profile, StaticEvaluation, lazy
from .published import PUBLISHED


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


# Priors and playouts answer the last move, so two ways to one position are no transposition.
SWITCHES = {"playouts": True, "priors": True, "rave": True, "widening": True, "transpositions": False}
NUMBERS = {"c": 0.65, "width": 6, "growth": 0.3, "expand": 5, "rave_visits": 300, "caution": 0.15}

KATAGO = ForeignNetworks(
    suffixes=(".gz", ".bin", ".txt"),
    convert=lazy("go.katago.convert:convert"),
    encoder=lazy("go.katago.inputs:KataGoEncoder"),
    bytes_per_simulation=380_000,
    # In integers, a batch is hardly quicker than its positions one by one, and it blunts the search.
    settings=lambda game: {
        "lambda": 0.0, "c": 0.4, "caution": 0.06, "batch": 1, "transpositions": False,
        "solver": game.rule_set.dead_stones_stay,
    },
    published=PUBLISHED,
)  # fmt: skip

PROFILE = Profile(
    guide=lazy("go.guide:new_guide"),
    guided_settings=lambda game: SWITCHES | NUMBERS,
    puct_settings=lambda game: {"lambda": 0.3, "trust": 0.0, "c": 0.5, "caution": 0.08, "rave": False},
    levels=(
        (2, 2.5), (6, 2.0), (14, 1.5), (32, 1.0), (85, 0.5),
        (300, 0), (1200, 0), (4500, 0), (13_000, 0), (70_000, 0),
    ),
    encoder=lazy("go.encoder:GoEncoder"),
    adapt_network=lazy("go.encoder:adapt_network"),
    foreign_networks=KATAGO,
    puct_sizes=(9,),
    evaluation=GoEvaluation,
    minimax_depth=2,
    openings=Openings((4, 6), margin=2),
)  # fmt: skip
