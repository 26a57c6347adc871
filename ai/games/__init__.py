"""What the players know about each game. The package named after a game holds its `PROFILE`."""

import importlib
import importlib.util
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import GAMES, Game
from ..mcts.guided import Guide
from .evaluation import StaticEvaluation

if TYPE_CHECKING:
    from ..mcts.evaluators import Evaluator
    from .encoder import Encoder


class Openings(NamedTuple):
    """How a match makes its random openings."""

    lengths: tuple[int, ...] = (2, 4)  # in plies; each is used up before the next
    margin: int = 0  # lines along the edge that are left empty, where the board has room
    depth: int = 0  # of the minimax search that vets an opening, if one does
    even: range = range(1)  # the values of that search, for the player to move, that pass as even


class Profile:
    """This one knows nothing but the rules. A game's own replaces what it can do better.

    A profile is read before the first board is drawn, so a method imports what needs NumPy only when it runs.
    """

    # For `--level` 1 to 10: the simulations of `guided` a move, and how much its priors are blurred.
    levels: tuple[tuple[int, float], ...] = tuple((4**power, 0.0) for power in range(1, 11))
    openings = Openings()
    evaluation: type[StaticEvaluation] = StaticEvaluation  # what `alphabeta` knows
    minimax_depth = 4  # for `alphabeta`, when it is given neither a depth nor a time
    puct_sizes: tuple[int, ...] = ()  # the boards on which `puct` beats `guided` at equal time
    solvable = False  # whether the game is so small that a lesson may try every line of it

    def guided_settings(self, game: Any) -> dict[str, Any]:
        """The settings of `guided` that won matches in this game, where they are not the general ones."""
        return {}

    def puct_settings(self, game: Any) -> dict[str, Any]:
        """The same for `puct`, with the network that ships."""
        return {}

    def guide(self, game: Any) -> Guide:
        """New priors, playouts and proofs for one thread of `guided`."""
        return Guide()

    def encoder(self, game: Any) -> "Encoder":
        from .encoder import Encoder

        return Encoder(game)

    @property
    def network_file(self) -> Path:
        """Where the game's network is, if one ships."""
        return Path(inspect.getfile(type(self))).with_name("network.onnx")

    def adapt_network(self, game: Any, network: "Evaluator") -> tuple["Evaluator", Callable[[Any], float]]:
        """The network as a search should ask it, and what gives the factor on Black's odds at a root."""
        return network, lambda root: 1.0


def profile_of(game: object) -> Profile:
    return profile_named(game.name) if isinstance(game, Game) else Profile()


@cache
def profile_named(name: str) -> Profile:
    package = f"{__name__}.{name}"
    has_package = name in GAMES and importlib.util.find_spec(package)
    return importlib.import_module(package).PROFILE if has_package else Profile()
