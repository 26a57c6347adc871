"""One more plane for a network: the odd rows, on which the first player's threats count most."""

from mctsplay.ai.games.encoder import FIRST_FREE, ON, Encoder, Planes
from mctsplay.games.connect4.game import COLUMNS, ROWS, ConnectFourPosition
from mctsplay.games.native import struct


@struct
class ConnectFourPlanes(Planes):
    def draw(self, position: ConnectFourPosition) -> None:
        for code in range(COLUMNS * ROWS):
            self.put(FIRST_FREE, code, ON * (code // COLUMNS % 2))


class ConnectFourEncoder(Encoder):
    canvas, count = ConnectFourPlanes, FIRST_FREE + 1
