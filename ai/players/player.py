"""What every player offers, be it our search, a baseline or another program."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Self

from ...games import Game, UserError
from ..mcts.budget import Control
from ..mcts.snapshot import Snapshot
from .spec import Spec

RESIGN = "resign"


class PlayerFailed(UserError):
    """A player could not start, crashed, hung or answered nonsense. The message says which."""


class Decision(NamedTuple):
    move: str  # a move in the game's notation, or RESIGN
    snapshot: Snapshot | None = None  # from players that search


class TimeLeft(NamedTuple):
    """What is on the mover's clock."""

    seconds: float
    increment: float = 0.0  # added after each move
    moves: int | None = None  # that `seconds` has to cover; None for the rest of the game


class Player(ABC):
    """A player keeps no game of its own: each call hands it the game, which it leaves unchanged.

    One thread at a time calls these methods, except `retune`, which any thread may call at any time.
    """

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        """Do the slow start-up now. `on_compile` is called if that means a first compile, of some seconds."""
        return

    def new_game(self, seed: int) -> None:
        """Forget the last game. A seed in the spec wins over this one."""
        return

    @abstractmethod
    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        """The move for the side to move in a game that is not over."""

    def ponder(self, game: Game, control: Control) -> None:
        """Think on the opponent's time until stopped. Players that do not ponder return at once."""
        return

    def retune(self, spec: Spec) -> None:
        """Take new settings. A search under way follows a new c or budget at once."""
        self.spec = spec

    def close(self) -> None:
        return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
