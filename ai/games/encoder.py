"""What a network sees: a position as planes of small numbers, from the side of the player to move.

Stored networks depend on every plane of every game, so none may change its meaning.
"""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar

import numpy as np

from ...games import Game
from ...games.native import I16, I32, U8, Array, Struct, compiled, struct
from ...games.native.bits import fill_items
from ...games.position import PASS_CODE, Moves

ON = 4  # what a plane holds for "yes"; the network divides by it
MOST_PLANES, MOST_CELLS = 16, 25 * 25

# Every game's first planes. A cell is a point, counted row by row from the top left.
BOARD, OWN, OTHER, LEGAL, FIRST_FREE = range(5)


@struct
class Planes(Struct):
    count: I32
    area: I32
    codes: Annotated[Array[I16], MOST_CELLS]  # by cell
    cells: Annotated[Array[I16], PASS_CODE]  # by move
    moves: Moves
    values: Annotated[Array[U8], MOST_PLANES * MOST_CELLS]

    def put(self, plane: int, code: int, value: int) -> None:
        self.values[plane * self.area + self.cells[code]] = value

    def add(self, plane: int, code: int, amount: int) -> None:
        self.values[plane * self.area + self.cells[code]] += amount

    def fill(self, plane: int, value: int) -> None:
        for cell in range(self.area):
            self.values[plane * self.area + cell] = value

    def draw(self, position: Any) -> None:
        """A game's own class adds the planes from FIRST_FREE on."""


@compiled
def _draw(planes: Planes, position: Any) -> None:
    fill_items(planes.values, 0, planes.count * planes.area)
    planes.fill(BOARD, ON)
    for cell in range(planes.area):
        color = position.stone(planes.codes[cell])
        planes.put(OWN, planes.codes[cell], ON * (color == position.to_move))
        planes.put(OTHER, planes.codes[cell], ON * (color == 1 - position.to_move))
    planes.moves.count = 0
    position.list_moves(planes.moves)
    for index in range(planes.moves.count):
        if planes.moves.codes[index] != PASS_CODE:
            planes.put(LEGAL, planes.moves.codes[index], ON)
    planes.draw(position)


class Encoder:
    """For one size of board."""

    canvas: ClassVar[type[Planes]] = Planes
    count: ClassVar[int] = FIRST_FREE  # of planes

    def __init__(self, game: Game) -> None:
        self.shape = (self.count, game.height, game.width)
        rows, columns = range(game.height), range(game.width)
        points = [game.code_at(column, row, game.width) for row in rows for column in columns]
        self.codes = np.array([*points, PASS_CODE])  # of the network's outputs
        self._planes: Any = self.canvas(count=self.count, area=len(points))
        for cell, code in enumerate(points):
            self._planes.codes[cell], self._planes.cells[code] = code, cell
        self._drawing = threading.Lock()
        self._values = memoryview(self._planes.values)[: self.count * len(points)]

    def is_ready(self, game: Game) -> bool:
        return _draw.is_ready(self.canvas, type(game.position))

    def encode(self, root: Game, position: Any, line: Callable[[], list[int]]) -> tuple[bytes, Any]:
        """A network's two inputs. `line` lists the moves to the position from `root`, which never changes."""
        return self.planes(position), self.komi(root, position.to_move)

    def planes(self, position: Any) -> bytes:
        with self._drawing:
            _draw(self._planes, position)
            return self._values.tobytes()

    def komi(self, game: Game, mover: int) -> float:
        """The points that this player is given, beside those on the board; negative if the other is."""
        return 0.0

    def owners(self, game: Game, guides: Sequence[Any]) -> np.ndarray | None:
        """Who will own each cell, from 1 for Black to -1, if that is known after these guides' search."""
        return None


@cache
def symmetries_of(height: int, width: int) -> np.ndarray:
    """For each way to turn and mirror a board, which cell comes to each cell, with the pass last.

    A board that is not square has four ways, not eight, and gets each twice.
    """
    cells = np.arange(height * width).reshape(height, width)
    boards = (cells, cells.T if height == width else cells)
    views = (board[::down, ::across] for board in boards for down in (1, -1) for across in (1, -1))
    return np.array([[*view.flat, height * width] for view in views])
