"""A drawing surface finer than the terminal's cells, made of Braille dots."""

from rich.text import Text

from ..look import Look

ACROSS, DOWN = 2, 4  # dots in a cell
BRAILLE = 0x2800
BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row


class Dots:
    """Places are in cells from the top left, with fractions. A cell has the role that was drawn last."""

    def __init__(self, look: Look, width: int, height: int) -> None:
        self._look, self._width, self._height = look, width, height
        self._cells = [[(" ", "plain")] * width for _ in range(height)]

    def write(self, x: float, y: float, glyph: str, role: str) -> None:
        if 0 <= x < self._width and 0 <= y < self._height:
            self._cells[int(y)][int(x)] = (glyph, role)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], role: str, stand_in: str = ""
    ) -> None:
        """In ASCII it is made of `stand_in`, or else of marks as high in their cells as the line is."""
        right, down = end[0] - start[0], end[1] - start[1]
        steps = max(1, round(max(abs(right) * ACROSS, abs(down) * DOWN)))
        for step in range(steps + 1):
            x, y = start[0] + right * step / steps, start[1] + down * step / steps
            if self._look.ascii:
                self.write(x, y, stand_in or "'-._"[int(y % 1 * DOWN) % DOWN], role)
            elif 0 <= x < self._width and 0 <= y < self._height:
                old = max(0, ord(self._cells[int(y)][int(x)][0]) - BRAILLE)
                self.write(x, y, chr(BRAILLE + (old | BITS[int(x % 1 * ACROSS)][int(y % 1 * DOWN)])), role)

    def rows(self) -> list[Text]:
        return [self._look.text(*row) for row in self._cells]
