"""Othello: both sides' moves, and how many replies each of the mover's leaves."""

from ....games.native import struct
from ....games.native.bits import popcount
from ....games.othello.position import OthelloPosition, after, open_squares
from ..encoder import FIRST_FREE, ON, Encoder, Planes

OTHER_MOVES, REPLIES, NEXT_MOVES, ODD, COUNT = range(FIRST_FREE, FIRST_FREE + 5)


@struct
class OthelloPlanes(Planes):
    def draw(self, position: OthelloPosition) -> None:
        own, other = position.sides()
        ours, theirs = open_squares(own, other), open_squares(other, own)
        for square in range(64):
            self.put(OTHER_MOVES, square, ON * (theirs >> square & 1))
            if ours >> square & 1:
                replier, mover = after(own, other, square)
                self.put(REPLIES, square, popcount(open_squares(replier, mover)))
                self.put(NEXT_MOVES, square, popcount(open_squares(mover, replier)))
        self.fill(ODD, ON * (popcount(own | other) & 1))


class OthelloEncoder(Encoder):
    canvas, count = OthelloPlanes, COUNT
