"""How a game's board looks, as plain data. The default is stones on a wooden board of squares."""

from dataclasses import dataclass
from typing import NamedTuple

Scale = tuple[int, int]  # the cells from one point to the next, across and down


class Palette(NamedTuple):
    surface: str
    shade: str  # of every other square
    lines: str
    labels: str
    cursor: str  # the brackets
    glow: str  # behind the cursor
    black: str = "#080808"
    white: str = "#ffffff"
    last: str = "#d70000"  # the rim of the stone just played


# Each shade also rounds to a fitting one of the 256 colours.
WOOD = Palette("#c69e52", "#b48c3c", "#7a5610", "#4e2a00", "#005fd7", "#ffd787")
WOOD_16 = Palette(
    "yellow", "yellow", "black", "black", "blue", "bright_yellow", "black", "bright_white", "red"
)

# A stone of block characters, centred on its point. `^` before a character swaps its two colours,
# which turns a lower block into an upper one; a space leaves the board as it is.
Sprite = tuple[str, ...]
STONES: dict[Scale, Sprite] = {
    (4, 2): ("▗▆▆▖", "▝^▂^▂▘"),
    (6, 3): ("▂▅▆▅▂", "█████", "^▆^▃^▂^▃^▆"),
}


@dataclass(frozen=True)
class Design:
    palette: Palette = WOOD
    palette_16: Palette = WOOD_16
    squares: bool = True  # pieces stand inside squares, not on crossings
    shows_legal: bool = False
    letters: str = ""  # the two sides' pieces, where they are not stones
    scales: tuple[Scale, ...] = ((6, 3), (4, 2), (2, 1))  # the largest first
    sprites: tuple[dict[Scale, Sprite], dict[Scale, Sprite]] = (STONES, STONES)
