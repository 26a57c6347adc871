"""The eight ways to turn and mirror a board."""

from functools import cache

import numpy as np


@cache
def symmetries_of(height: int, width: int) -> np.ndarray:
    """For each of the eight, which cell of a board comes to each cell, with the pass last.

    A board that is not square has four, and gets each twice.
    """
    cells = np.arange(height * width).reshape(height, width)
    boards = (cells, cells.T if height == width else cells)
    views = (board[::down, ::across] for board in boards for down in (1, -1) for across in (1, -1))
    return np.array([[*view.flat, height * width] for view in views])
