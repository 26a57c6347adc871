"""Makes the player that a spec names."""

from ...games import BadOption
from .baselines.flat import Flat
from .baselines.minimax import AlphaBeta
from .baselines.policy import Policy
from .baselines.uniform import RandomPlayer
from .engine import Engine
from .external.gtp import GtpPlayer
from .external.pbrain import PbrainPlayer
from .player import Player
from .spec import Spec

# Every other name is a preset of the tree search.
PLAYERS: dict[str, type[Player]] = {
    "random": RandomPlayer,
    "flat": Flat,
    "alphabeta": AlphaBeta,
    "policy": Policy,
    "gtp": GtpPlayer,
    "pbrain": PbrainPlayer,
}


def create_player(spec: Spec | str) -> Player:
    if isinstance(spec, str):
        spec = Spec.parse(spec)
    return PLAYERS.get(spec.name, Engine)(spec)


def create_analyst(spec: Spec) -> Engine | GtpPlayer:
    """A player that has `analyze`."""
    if not (spec.searches or spec.name == "gtp"):
        raise BadOption(f"{spec.name} cannot analyse; use a tree search, such as guided, or gtp:COMMAND")
    return Engine(spec) if spec.searches else GtpPlayer(spec, analyst=True)
