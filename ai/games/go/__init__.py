"""Go: playouts with tactics and shape, and priors learned from the engine's own games."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....games import Go
from ...mcts.guided import Guide
from .. import Openings, Profile
from .minimax import GoEvaluation

if TYPE_CHECKING:
    from ...mcts.evaluators import Evaluator
    from ..encoder import Encoder


class GoProfile(Profile):
    levels = (
        (2, 2.5), (6, 2.0), (14, 1.5), (32, 1.0), (85, 0.5),
        (300, 0), (1200, 0), (4500, 0), (13_000, 0), (70_000, 0),
    )  # fmt: skip
    openings = Openings((4, 6), margin=2)
    minimax_depth = 2
    puct_sizes = (9,)
    evaluation = GoEvaluation

    def guided_settings(self, game: Go) -> dict[str, Any]:
        # Priors and playouts answer the last move, so two ways to one position are not alike.
        switches = {"playouts": True, "priors": True, "rave": True, "widening": True, "transpositions": False}
        numbers = {"c": 0.65, "width": 6, "growth": 0.3, "expand": 5, "rave_visits": 300, "caution": 0.15}
        return switches | numbers

    def puct_settings(self, game: Go) -> dict[str, Any]:
        return {"lambda": 0.3, "trust": 0.0, "c": 0.5, "caution": 0.08, "rave": False}

    def guide(self, game: Go) -> Guide:
        from .guide import new_guide

        return new_guide(game)

    def encoder(self, game: Go) -> "Encoder":
        from .encoder import GoEncoder

        return GoEncoder(game)

    def adapt_network(self, game: Go, network: "Evaluator") -> tuple["Evaluator", Callable[[Any], float]]:
        from .handicap import EvenedNetwork

        evened = EvenedNetwork(network)
        return (evened, evened.head_start) if game.handicap else super().adapt_network(game, network)


PROFILE = GoProfile()
