"""The player that moves at random, and what the other baselines share with it."""

import random
import secrets

from ....games import PASS, Game
from ..player import Control, Decision, Player, TimeLeft
from ..spec import Spec


class Baseline(Player):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._seed = secrets.randbits(32)

    def new_game(self, seed: int) -> None:
        self._seed = seed

    def _chance(self, game: Game) -> random.Random:
        """Each move has its own generator, so a game that is taken back goes on as it would have."""
        return random.Random(f"{self.spec.options.get('seed', self._seed)} {len(game.history)}")


class RandomPlayer(Baseline):
    """Moves as a textbook playout does: in Go it fills none of its own eyes, and passes only when it must."""

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        moves = [move for move in game.sensible_moves() if move != PASS]
        return Decision(self._chance(game).choice(moves or [PASS]))
