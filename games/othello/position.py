"""Othello's rules on bitboards: bit `8 * row + column` is a square, from a1 at the top left."""

from ..native import U64, Random, kernel, struct
from ..native.bits import in_lanes, lowest_bit, mix, nth_bit, popcount, u64, union_of_four
from ..position import BLACK, NOBODY, PASS_CODE, WHITE, Moves, Position, Trace

# A run of flipped discs never includes an edge column, and leaving those out stops shifts from wrapping.
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
STEPS = (1, 7, 8, 9)  # to the next square along a row, a diagonal, a column and the other diagonal
PASSABLE = (INNER_COLUMNS, INNER_COLUMNS, -1, INNER_COLUMNS)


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
def _moves_along(sides: tuple[int, int], passable: int, step: int) -> int:
    own, through = sides[0], sides[1] & passable
    return _runs_up(own, through, step) << step | _runs_down(own, through, step) >> step


@kernel
def _flips_along(discs: tuple[int, int, int], passable: int, step: int) -> int:
    """The runs that begin at the placed disc, among those that end at one's own."""
    own, through, placed = discs[0], discs[1] & passable, discs[2]
    up = _runs_up(placed, _runs_down(own, through, step), step)
    return up | _runs_down(placed, _runs_up(own, through, step), step)


@kernel
def open_squares(own: int, other: int) -> int:
    """The squares where the owner of `own` may move."""
    return u64(union_of_four(_moves_along, (own, other), PASSABLE, STEPS)) & ~u64(own | other)


@kernel
def _after_in_lanes(own: int, other: int, placed: int) -> tuple[int, int]:
    flipped = union_of_four(_flips_along, (own, other, placed), PASSABLE, STEPS)
    return other ^ flipped, own | placed | flipped


@kernel
def after(own: int, other: int, square: int) -> tuple[int, int]:
    """The sides after a move, the new player to move first."""
    mover, waiter = _after_in_lanes(own, other, u64(1) << square)
    return u64(mover), u64(waiter)


@kernel
def flips(own: int, other: int, square: int) -> int:
    """The discs that a move on `square` turns over."""
    return other ^ after(own, other, square)[0]


@kernel
def final_lead(own: int, other: int) -> int:
    """The disc difference of a finished game. Empty squares go to the winner."""
    lead, empty = popcount(own) - popcount(other), 64 - popcount(own | other)
    return lead + empty * ((lead > 0) - (lead < 0))


@struct
class OthelloPosition(Position):
    black: U64
    white: U64

    def stone(self, code: int) -> int:
        return BLACK if self.black >> code & 1 else WHITE if self.white >> code & 1 else NOBODY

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
            own, other = after(own, other, code)
            self._set_sides(self.to_move ^ 1, own, other)
        else:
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
        own, other = self.sides()
        own, other, mover = in_lanes(own), in_lanes(other), self.to_move
        while True:
            squares = open_squares(own, other)
            if squares:
                placed = nth_bit(squares, random.below(popcount(squares)))
                code, (own, other) = lowest_bit(placed), _after_in_lanes(own, other, placed)
            elif open_squares(other, own):
                code, own, other = PASS_CODE, other, own
            else:
                self._set_sides(mover, u64(own), u64(other))
                return self.result()
            if trace is not None:
                trace.record(mover, code)
            mover ^= 1

    def _set_sides(self, mover: int, own: int, other: int) -> None:
        self.to_move = mover
        self.black, self.white = (own, other) if mover == BLACK else (other, own)
