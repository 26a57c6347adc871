"""Makes the player that a spec names."""

from .engine import Engine
from .player import Player
from .spec import Spec


def create_player(spec: Spec | str) -> Player:
    if isinstance(spec, str):
        spec = Spec.parse(spec)
    return Engine(spec)
