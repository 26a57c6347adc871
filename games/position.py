"""What the search needs of a game: a position that compiled code can copy, list the moves of and play on."""

from typing import Annotated, Any

from .native import I8, I16, I32, Array, Random, Struct, kernel, struct
from .native.bits import copy

BLACK, WHITE = 0, 1
NOBODY = -1

PASS_CODE = 1023  # every other move of a compiled game is a smaller number
MAX_MOVES = 4096  # in one position, and in one playout


@kernel
def reward_for(color: int, black_reward: float) -> float:
    """Turns Black's reward into this player's, and back."""
    return black_reward if color == BLACK else 1.0 - black_reward


@kernel
def lead_for(color: int, black_lead: float) -> float:
    """Turns Black's lead into this player's, and back."""
    return black_lead if color == BLACK else -black_lead


@struct
class Moves(Struct):
    count: I32
    codes: Annotated[Array[I16], MAX_MOVES]

    def add(self, code: int) -> None:
        self.codes[self.count] = code
        self.count += 1


@struct
class Trace(Struct):
    """The moves of a playout and who made each, for RAVE and for people watching."""

    count: I32
    codes: Annotated[Array[I16], MAX_MOVES]
    movers: Annotated[Array[I8], MAX_MOVES]

    def record(self, mover: int, code: int) -> None:
        self.codes[self.count] = code
        self.movers[self.count] = mover
        self.count += 1


@struct
class Position(Struct):
    """A game supplies the first five methods. The rest have defaults, to replace for speed."""

    to_move: I32

    def stone(self, code: int) -> int:
        """What stands on a point: BLACK, WHITE or NOBODY."""
        raise NotImplementedError

    def list_moves(self, moves: Moves) -> None:
        """Add the moves worth searching, always in the same order. The game is not over."""
        raise NotImplementedError

    def play(self, code: int) -> None:
        """Make a move that is known to be legal."""
        raise NotImplementedError

    def is_over(self) -> bool:
        raise NotImplementedError

    def result(self) -> float:
        """Black's reward in a finished game: 1, 0.5 or 0."""
        raise NotImplementedError

    def is_exact(self) -> bool:
        """Whether `result` of a finished game is final, and so can be part of a proof."""
        return True

    def key(self) -> int:
        """A hash of all that decides the game from here, or 0 to share no positions in the tree."""
        return 0

    def copy_from(self, other: Any) -> None:
        copy(self, other)

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        """Finish the game with uniformly random moves, and return Black's reward. `moves` is scratch."""
        while not self.is_over():
            moves.count = 0
            self.list_moves(moves)
            code = moves.codes[random.below(moves.count)]
            if trace is not None:
                trace.record(self.to_move, code)
            self.play(code)
        return self.result()


def codes_of(position: Any) -> list[int]:
    """The moves that a search considers; none when the game is over."""
    moves: Any = Moves()
    if not position.is_over():
        position.list_moves(moves)
    return moves.codes[: moves.count]
