"""Alpha-beta search: a few plies deep for an estimate, or to the end of the game for a certainty.

Scores are disc differences for the player to move. Compiled code cannot recurse, so the plies are frames.
"""

from typing import Annotated

from ....games.native import F32, F64, I8, I32, I64, U64, Array, Struct, kernel, struct
from ....games.native.bits import lowest_bit, popcount, u64
from ....games.othello.position import after, final_lead, flips, open_squares
from .evaluation import Evaluation, empty_count

BEYOND = 65.0  # any score
UNFINISHED = 1000.0  # in place of a score
UNLIMITED = 2**62  # as an allowance

MEMO_BITS = 15
CORNERS = 0x8100000000000081
QUADRANT = 0x0F0F0F0F
NO_SQUARE = 64

# Care over the order of moves pays only above a large enough subtree: these many empty squares.
SORT_FROM = 6
MEMO_FROM = 8
EVALUATE_FROM = 11
EVALUATION_COST = 3  # in positions of an ending


@struct
class Memo(Struct):
    """What an earlier visit found out about a position."""

    own: U64
    other: U64
    lower: F32
    upper: F32
    era: I32
    depth: I8
    square: I8


@struct
class Frame(Struct):
    own: U64
    other: U64
    untried: U64
    preferred: U64  # squares to try first, where the moves are not sorted
    floor: F64  # alpha, as it was given
    beta: F64
    best: F64
    sign: F64  # -1 after a pass: the frame is then the opponent's
    depth: I32
    current: I32
    best_square: I32
    sorted: I8
    remembered: I8
    costs: Annotated[Array[F32], 64]  # by square; the lowest is tried first

    def next_square(self) -> int:
        squares = self.untried & self.preferred
        square = lowest_bit(squares if squares else self.untried)
        if self.sorted:
            squares = self.untried
            while squares:
                rival = lowest_bit(squares)
                square = rival if self.costs[rival] < self.costs[square] else square
                squares &= squares - u64(1)
        self.untried ^= u64(1) << square
        self.current = square
        return square


@kernel
def _last_move(own: int, other: int) -> float:
    """The score with one square empty."""
    square, lead = lowest_bit(~(own | other)), 2 * popcount(own) - 63
    flipped = flips(own, other, square)
    if flipped:
        return lead + 1.0 + 2 * popcount(flipped)
    flipped = flips(other, own, square)
    if flipped:
        return lead - 1.0 - 2 * popcount(flipped)
    return 1.0 * final_lead(own, other)


@kernel
def _odd_quadrants(empty: int) -> int:
    """Whoever moves first among an odd number of empty squares tends to move last there too."""
    odd = u64(0)
    for shift in (0, 4, 32, 36):
        quadrant = u64(QUADRANT) << shift
        odd |= quadrant * u64(popcount(empty & quadrant) & 1)
    return odd


@struct
class Lookahead(Struct):
    evaluation: Evaluation
    allowance: I64  # positions that may still be visited
    era: I32  # memos of any other are ignored, so a new era forgets them all
    frames: Annotated[Array[Frame], 65]
    memos: Annotated[Array[Memo], 2**MEMO_BITS]

    def search(self, own: int, other: int, depth: int, alpha: float, beta: float) -> float:
        """The score if it is between alpha and beta, else a bound on it. UNFINISHED past the allowance."""
        ply = 0
        while self.allowance > 0:
            frame = self.frames[ply]
            score = self._enter(frame, own, other, depth, alpha, beta)
            while score != UNFINISHED:
                if ply == 0:
                    return score
                ply -= 1
                frame = self.frames[ply]
                if -score > frame.best:
                    frame.best, frame.best_square = -score, frame.current
                score = UNFINISHED if frame.untried and frame.best < frame.beta else self._leave(frame)
            own, other = after(frame.own, frame.other, frame.next_square())
            depth, alpha, beta = frame.depth - 1, -frame.beta, -max(frame.floor, frame.best)
            ply += 1
        return UNFINISHED

    def solve(self, own: int, other: int, guess: float) -> tuple[float, int]:
        """The exact score and, given a choice, the move for it. Narrow searches close in from a guess."""
        score, tried, square = 2.0 * (guess // 2), BEYOND, NO_SQUARE  # final scores are all even
        while score != tried and score != UNFINISHED:
            tried, score = score, self.search(own, other, empty_count(own, other), score - 1, score + 1)
            square = self.frames[0].best_square
        return score, square

    def _enter(self, frame: Frame, own: int, other: int, depth: int, alpha: float, beta: float) -> float:
        """The score, if it needs no further moves. Otherwise this fills in the frame."""
        self.allowance -= 1
        empties = empty_count(own, other)
        if empties == 1:
            return _last_move(own, other)
        moves, sign = open_squares(own, other), 1.0
        if not moves:
            own, other, alpha, beta, sign = other, own, -beta, -alpha, -1.0
            moves = open_squares(own, other)
            if not moves:
                return sign * final_lead(own, other)
        if depth == 0:
            self.allowance -= EVALUATION_COST
            return sign * self.evaluation.lead(own, other)
        frame.own, frame.other, frame.untried, frame.depth = own, other, moves, depth
        frame.floor, frame.beta, frame.best, frame.sign = alpha, beta, -BEYOND, sign
        frame.preferred = _odd_quadrants(~(own | other))
        frame.sorted = empties >= SORT_FROM and depth > 1
        frame.remembered = empties >= MEMO_FROM and depth > 2
        return self._prepare(frame, empties) if frame.sorted else UNFINISHED

    def _prepare(self, frame: Frame, empties: int) -> float:
        """Answer from a memo, or else put the frame's moves in order."""
        favourite = NO_SQUARE
        if frame.remembered:
            memo = self._memo(frame)
            if memo.own == frame.own and memo.other == frame.other and memo.era == self.era:
                frame.best_square = favourite = memo.square
                if memo.depth == frame.depth:
                    if memo.lower >= frame.beta or memo.lower == memo.upper:
                        return frame.sign * memo.lower
                    if memo.upper <= frame.floor:
                        return frame.sign * memo.upper
        moves, exact = frame.untried, frame.depth >= empties
        while moves:
            square = lowest_bit(moves)
            moves &= moves - u64(1)
            own, other = after(frame.own, frame.other, square)
            replies = open_squares(own, other)
            # Leaving few replies makes for a small tree, whether or not the move is the best.
            cost = 1.0 * popcount(replies) + popcount(replies & u64(CORNERS))
            if empties >= EVALUATE_FROM and frame.depth > 2:
                cost += self.evaluation.lead(own, other) * (0.4 if exact else 4.0)
                self.allowance -= EVALUATION_COST
            frame.costs[square] = -UNFINISHED if square == favourite else cost
            self.allowance -= 1
        return UNFINISHED

    def _leave(self, frame: Frame) -> float:
        if frame.remembered:
            memo = self._memo(frame)
            memo.own, memo.other, memo.era = frame.own, frame.other, self.era
            memo.depth, memo.square = frame.depth, frame.best_square
            memo.lower = frame.best if frame.best > frame.floor else -BEYOND
            memo.upper = frame.best if frame.best < frame.beta else BEYOND
        return frame.sign * frame.best

    def _memo(self, frame: Frame) -> Memo:
        key = u64(
            frame.own * u64(0x9E3779B97F4A7C15) + (frame.other ^ frame.other >> 29) * 0x2545F4914F6CDD1D
        )
        return self.memos[key >> 64 - MEMO_BITS]
