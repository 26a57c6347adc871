"""Each game's look. A game that is not in the table gets a wooden board of squares."""

from dataclasses import dataclass
from typing import NamedTuple

from ...games import Game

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
PALE_WOOD = Palette("#bc9468", "#a67f56", "#7a5638", "#4e2a1f", "#005fd7", "#ffd7af")
FELT = Palette("#008c58", "#009c62", "#005f3f", "#afd7af", "#ffff5f", "#00c787")
SLATE = Palette("#303030", "#303030", "#6c6c6c", "#949494", "#ffffff", "#4e4e4e", "#ffaf5f", "#87d7ff")
WOOD_16 = Palette(
    "yellow", "yellow", "black", "black", "blue", "bright_yellow", "black", "bright_white", "red"
)
FELT_16 = Palette("green", "green", "black", "black", "bright_yellow", "cyan", "black", "bright_white", "red")
SLATE_16 = Palette("black", "black", "white", "white", "bright_white", "blue", "bright_yellow", "bright_cyan")

# A stone of block characters, centred on its point. `^` before a character swaps its two colours,
# which turns a lower block into an upper one; a space leaves the board as it is.
Sprite = tuple[str, ...]
STONES: dict[Scale, Sprite] = {
    (4, 2): ("▗▆▆▖", "▝^▂^▂▘"),
    (6, 3): ("▂▅▆▅▂", "█████", "^▆^▃^▂^▃^▆"),
}
# For a point that lies where four cells meet.
DOT: Sprite = ("▃▃", "^▅^▅")
RIM: Sprite = ("▗  ▖", "▝  ▘")
CHIP: Sprite = ("███", "^▅^▅^▅")  # holds text, which needs whole cells
CROSSES: dict[Scale, Sprite] = {
    (8, 4): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    (12, 6): ("▄     ▄", "▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄", "▀     ▀"),
}
NOUGHTS: dict[Scale, Sprite] = {
    (8, 4): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    (12, 6): ("  ▄▄▄  ", "▄█▀▀▀█▄", "█     █", "▀█▄▄▄█▀", "  ▀▀▀  "),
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


DESIGNS = {
    "go": Design(squares=False),
    "gomoku": Design(PALE_WOOD, squares=False),
    "othello": Design(FELT, FELT_16, shows_legal=True),
    "tictactoe": Design(
        SLATE, SLATE_16, letters="XO", scales=((12, 6), (8, 4), (4, 2), (2, 1)), sprites=(CROSSES, NOUGHTS)
    ),
}


def design_for(game: Game) -> Design:
    return DESIGNS.get(game.name, Design())
