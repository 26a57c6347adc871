"""Othello's rules on bitboards: bit `8 * row + column` is a square, from a1 at the top left."""

from ..native import U64, Random, kernel, struct
from ..native.bits import lowest_bit, mix, popcount, u64
from ..position import BLACK, PASS_CODE, Moves, Position, Trace

# A run of flipped discs never includes an edge column, and leaving those out stops shifts from wrapping.
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E


@kernel
def _runs_up(start: int, through: int, step: int) -> int:
    """The unbroken runs of `through` that begin one step above `start`. Six discs take four rounds."""
    run = through & (start << step)
    run |= through & (run << step)
    pairs = through & (through << step)
    run |= pairs & (run << 2 * step)
    return run | pairs & (run << 2 * step)


@kernel
def _runs_down(start: int, through: int, step: int) -> int:
    run = through & (start >> step)
    run |= through & (run >> step)
    pairs = through & (through >> step)
    run |= pairs & (run >> 2 * step)
    return run | pairs & (run >> 2 * step)


@kernel
def _moves_along(own: int, through: int, step: int) -> int:
    return _runs_up(own, through, step) << step | _runs_down(own, through, step) >> step


@kernel
def _flips_along(disc: int, own: int, through: int, step: int) -> int:
    up, down = _runs_up(disc, through, step), _runs_down(disc, through, step)
    return (up if up << step & own else u64(0)) | (down if down >> step & own else u64(0))


@kernel
def open_squares(own: int, other: int) -> int:
    """The squares where the owner of `own` may move."""
    inner = other & u64(INNER_COLUMNS)
    straight = _moves_along(own, inner, 1) | _moves_along(own, other, 8)
    return u64((straight | _moves_along(own, inner, 7) | _moves_along(own, inner, 9)) & ~(own | other))


@kernel
def flips(own: int, other: int, square: int) -> int:
    """The discs that a move on `square` turns over."""
    disc, inner = u64(1) << square, other & u64(INNER_COLUMNS)
    straight = _flips_along(disc, own, inner, 1) | _flips_along(disc, own, other, 8)
    return straight | _flips_along(disc, own, inner, 7) | _flips_along(disc, own, inner, 9)


@kernel
def final_lead(own: int, other: int) -> int:
    """The disc difference of a finished game. Empty squares go to the winner."""
    lead, empty = popcount(own) - popcount(other), 64 - popcount(own | other)
    return lead + empty * ((lead > 0) - (lead < 0))


@kernel
def nth_square(squares: int, index: int) -> int:
    for _ in range(index):
        squares &= squares - u64(1)
    return lowest_bit(squares)


@struct
class OthelloPosition(Position):
    black: U64
    white: U64

    def sides(self) -> tuple[int, int]:
        """The discs of the player to move, then the opponent's."""
        return (self.black, self.white) if self.to_move == BLACK else (self.white, self.black)

    def open_squares(self) -> int:
        own, other = self.sides()
        return open_squares(own, other)

    def list_moves(self, moves: Moves) -> None:
        squares = self.open_squares()
        if not squares:
            moves.add(PASS_CODE)
        while squares:
            moves.add(lowest_bit(squares))
            squares &= squares - u64(1)

    def play(self, code: int) -> None:
        if code != PASS_CODE:
            own, other = self.sides()
            flipped = flips(own, other, code)
            own, other = own | flipped | u64(1) << code, other ^ flipped
            self.black, self.white = (own, other) if self.to_move == BLACK else (other, own)
        self.to_move ^= 1

    def is_over(self) -> bool:
        own, other = self.sides()
        return not open_squares(own, other) and not open_squares(other, own)

    def result(self) -> float:
        lead = final_lead(self.black, self.white)
        return 0.5 if lead == 0 else 1.0 * (lead > 0)

    def key(self) -> int:
        return mix(mix(self.black + u64(self.to_move)) + self.white)

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        while True:
            squares = self.open_squares()
            if squares:
                code = nth_square(squares, random.below(popcount(squares)))
            elif self.is_over():
                return self.result()
            else:
                code = PASS_CODE
            if trace is not None:
                trace.record(self.to_move, code)
            self.play(code)
