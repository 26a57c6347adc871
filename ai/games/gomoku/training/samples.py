"""What the network learns from: positions as it sees them, with what the search made of each."""

import numpy as np

from ..network import Network

SIZE = 15
CELLS = SIZE * SIZE
LEFT_OUT = -1.0  # as a move's share: the guide proves that it loses, so its prior does not matter


class Samples:
    """The newest `capacity` positions. Their values are for the player to move."""

    def __init__(self, capacity: int) -> None:
        self.added = 0
        self.counts = np.zeros(capacity, np.int32)
        self.shapes = np.zeros((capacity, CELLS, 4), np.uint16)
        self.shares = np.zeros((capacity, CELLS), np.float16)  # of the visits; all 0 teaches only the value
        self.values = np.zeros(capacity, np.float32)

    def add(self, network: Network, value: float, shares: np.ndarray | None = None) -> int:
        """Keep what the network last looked at, and return its row. The shares are by move code."""
        row, count = self.added % len(self.counts), network.count
        self.added += 1
        self.counts[row], self.values[row] = count, value
        self.shapes[row, :count] = np.frombuffer(network.shapes, np.uint16, 4 * count).reshape(-1, 4)  # pyright: ignore
        cells = np.frombuffer(network.cells, np.int16, count)  # pyright: ignore
        self.shares[row, :count] = 0 if shares is None else shares[cells]
        return row

    def draw(self, count: int, share: float, generator: np.random.Generator) -> np.ndarray:
        """Random rows, from this share of all that were added: the newest, which come from the best play."""
        span = min(int(self.added * share), len(self.counts))
        return (self.added - 1 - generator.integers(span, size=count)) % len(self.counts)
