"""What the players know about each game. The package named after a game holds its `PROFILE`."""

import importlib.util
import pkgutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import GAMES, Game
from ...games.native import Struct, struct
from ...games.position import Moves
from ..mcts.guided import Guide

if TYPE_CHECKING:
    from .encoder import Encoder


def lazy(name: str) -> Callable[..., Any]:
    """The function or class `module:name` of this package, imported when it is first called.

    Profiles are read before the first board is drawn, which must not wait for NumPy.
    """
    return lambda *arguments: pkgutil.resolve_name(f"{__name__}.{name}")(*arguments)


@struct
class StaticEvaluation(Struct):
    """What minimax knows. This one sees only finished games, and a game's own replaces what it can."""

    def evaluate(self, position: Any) -> int:
        """How much better Black stands."""
        return 0

    def final_reward(self, position: Any, scratch: Moves) -> float:
        return position.result()

    def list_moves(self, position: Any, moves: Moves) -> None:
        position.list_moves(moves)


class Openings(NamedTuple):
    """How a match makes its random openings."""

    lengths: tuple[int, ...] = (2, 4)  # in plies; each is used up before the next
    margin: int = 0  # lines along the edge that are left empty, where the board has room
    depth: int = 0  # of the minimax search that vets an opening, if one does
    even: range = range(1)  # the values of that search, for the player to move, that pass as even


class Published(NamedTuple):
    """A network that can be downloaded."""

    name: str
    address: str
    size: int  # bytes
    checksums: tuple[str, ...]  # SHA-256, of each copy that its makers publish


class ForeignNetworks(NamedTuple):
    """Another program's networks, which are converted to ONNX. They also give the expected lead."""

    suffixes: tuple[str, ...]  # of their files
    convert: Callable[..., bytes]
    encoder: Callable[[Any], "Encoder"]
    bytes_per_simulation: int  # a file takes one simulation of `guided` to run for each so many of its bytes
    settings: Callable[[Any], dict[str, Any]]  # over `Profile.puct_settings`
    published: tuple[Published, ...] = ()


class Profile(NamedTuple):
    """The defaults know nothing but the rules. Each function is given the game."""

    guide: Callable[[Any], Guide] = lambda game: Guide()  # new priors, playouts and proofs for one thread
    # The settings that won matches in this game, where they are not the general ones.
    guided_settings: Callable[[Any], dict[str, Any]] = lambda game: {}
    puct_settings: Callable[[Any], dict[str, Any]] = lambda game: {}
    # For `--level` 1 to 10: the simulations of `guided` a move, and how much its priors are blurred.
    levels: tuple[tuple[int, float], ...] = tuple((4**power, 0.0) for power in range(1, 11))
    encoder: Callable[[Any], "Encoder"] = lazy("encoder:Encoder")
    network_file: Path | None = None  # filled in if the game's folder holds network.onnx
    # The network as a search should ask it, and a function from a root to the factor on Black's odds.
    adapt_network: Callable[[Any, Any], tuple[Any, Any]] = lambda game, network: (network, lambda root: 1.0)
    foreign_networks: ForeignNetworks | None = None
    puct_sizes: tuple[int, ...] = ()  # the boards on which `puct` beats `guided` at equal time
    evaluation: type[StaticEvaluation] = StaticEvaluation
    minimax_depth: int = 4  # for `alphabeta`, when it is given neither a depth nor a time
    openings: Openings = Openings()
    solvable: bool = False  # whether the game is so small that a lesson may try every line of it


def profile_of(game: object) -> Profile:
    return profile_named(game.name) if isinstance(game, Game) else Profile()


def foreign_kind(game: object, net: str | None) -> ForeignNetworks | None:
    """What this file is, if it is not one of our own networks."""
    kind = profile_of(game).foreign_networks
    return kind if kind and net and net.lower().endswith(kind.suffixes) else None


@cache
def profile_named(name: str) -> Profile:
    if name not in GAMES or not importlib.util.find_spec(f".{name}", __name__):
        return Profile()
    package = importlib.import_module(f".{name}", __name__)
    network = Path(package.__path__[0], "network.onnx")
    return package.PROFILE._replace(network_file=network if network.exists() else None)
