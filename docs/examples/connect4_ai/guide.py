"""Priors for Connect Four: a disc near the centre takes part in more lines."""

from mctsplay.ai.mcts.guided import Guide, Ratings
from mctsplay.games.connect4.game import COLUMNS, ConnectFour, ConnectFourPosition
from mctsplay.games.native import struct


@struct
class ConnectFourGuide(Guide):
    def rate(self, position: ConnectFourPosition, ratings: Ratings, depth: int) -> None:
        ratings.list_evenly(position)
        for index in range(ratings.moves.count):
            column = ratings.moves.codes[index] % COLUMNS
            ratings.weights[index] = 4 - abs(column - 3)


def new_guide(game: ConnectFour) -> Guide:
    return ConnectFourGuide()
