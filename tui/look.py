"""How things are drawn on this terminal: its colours, by role, and its glyphs."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from ..games import BLACK

Part = str | Text | tuple[str, str]  # of a line; a pair is a string and its role

LONGEST_LINE = 100  # cells: longer lines of prose are hard to read
BACKGROUND, SURFACE, INK, ACCENT = "#1c1c1c", "#303030", "#dadada", "#ffaf5f"
THEME = Theme(
    "mctsplay",
    primary=ACCENT,
    accent=ACCENT,
    foreground=INK,
    background=BACKGROUND,
    surface=SURFACE,
    panel=SURFACE,
)

# Each role's style with 256 colours or more, with 16, and with none.
ROLES = {
    "plain": ("", "", ""),
    "strong": ("bold #ffffff", "bold", "bold"),
    "muted": ("#949494", "dim", "dim"),
    "faint": ("#4e4e4e", "dim", "dim"),
    "accent": (ACCENT, "yellow", ""),
    "key": (f"bold {ACCENT}", "bold yellow", "bold"),
    "bar": ("#5f87af", "cyan", ""),
    "best": ("#87d7ff", "bright_cyan", "bold"),
    "good": ("#87d787", "green", "bold"),
    "bad": ("#ff8787", "bright_red", "bold"),
    "chosen": ("on #3a3a3a", "reverse", "reverse"),
    "share": ("on #26405f", "underline", "underline"),  # a bar behind text
    "band": ("on #262626", "", ""),
    "banner": (f"bold #1c1c1c on {ACCENT}", "black on yellow", "bold reverse"),
    "alarm": ("bold #ffffff on #af0000", "bold bright_white on red", "bold reverse"),
    "black": ("#000000 on #af875f", "black on yellow", ""),
    "white": ("#ffffff on #af875f", "bright_white on yellow", ""),
    "chart": ("#d7af87 on #262626", "yellow", ""),
}

# One cell for one, so that no layout depends on the mode.
_ASCII = str.maketrans(
    "●○·×…–—→←↑↓‹›▸√±≈█▉▊▋▌▍▎▏░▁▂▃▄▅▆▇▀━─│┃┌┐└┘├┤┬┴┼╭╮╰╯╋▔▕",
    "XO.x~--><^v<>>V+~#####   .__--==##=-||+++++++++++++*-|",
)
_SPELLED = str.maketrans({"√": "sqrt", "·": "*", "π": "pi", "ε": "epsilon"})
_MEASURE = Console()


@dataclass(frozen=True)
class Look:
    ascii: bool = False
    colors: int = 256  # 256 stands for that many or more; else 16, or 0 under NO_COLOR
    stones: str = "auto"  # `large` from blocks wherever they fit, `plain` characters, or `auto`
    hollow_white: bool = False  # for a terminal that may repaint a white character dark

    @property
    def blocks(self) -> bool:
        """Whether shapes can be built from coloured block characters."""
        return bool(self.colors) and not self.ascii

    def style(self, role: str) -> Style:
        """The style for one of ROLES, or for several with spaces between."""
        return _style(role, self.colors)

    def text(self, *parts: Part) -> Text:
        """One line. Nothing in it is read as markup."""
        styled = ((part[0], self.style(part[1])) if isinstance(part, tuple) else part for part in parts)
        return Text.assemble(*styled, no_wrap=True, end="")

    def wrap(self, width: int, *parts: Part) -> list[Text]:
        """A paragraph."""
        width = max(1, min(width, LONGEST_LINE))
        lines = self.text(*parts).wrap(_MEASURE, width, no_wrap=False, overflow="fold")
        for line in lines:
            line.rstrip()
        return list(lines)

    def prose(self, width: int, text: str) -> list[Text]:
        """One of our own paragraphs, with `keys` in backticks and *terms* between stars."""
        roles, pieces = {"`": "key", "*": "strong"}, re.split(r"(`[^`]+`|\*[^*]+\*)", text)
        parts = (
            (each[1:-1], roles[each[0]]) if odd % 2 else (each, "plain") for odd, each in enumerate(pieces)
        )
        return self.wrap(width, *((self.math(each), role) for each, role in parts))

    def keys(self, *keys: tuple[str, str]) -> Text:
        """Each key with its word, as in the footer."""
        parts = (((f" {key} ", "key"), (f"{word} ", "muted")) for key, word in keys)
        return self.text(*chain.from_iterable(parts))

    def math(self, text: str) -> str:
        """In ASCII, with its symbols spelled out, which one cell cannot do."""
        return text.translate(_SPELLED) if self.ascii else text

    def glyph(self, color: int) -> str:
        """A stone as one character."""
        return "●" if color == BLACK or (self.blocks and not self.hollow_white) else "○"

    def stone(self, color: int) -> Text:
        """A stone on a scrap of board, three cells wide, so that it reads the same on any background."""
        return self.text((f" {self.glyph(color)} ", "black" if color == BLACK else "white"))

    def progress(self, share: float, width: int) -> Text:
        done = round(min(1.0, max(0.0, share)) * width)
        rest = "━" if self.blocks and self.colors > 16 else "─"
        return self.text(("━" * done, "accent"), (rest * (width - done), "faint"))


class AsciiFilter(LineFilter):
    """Swaps our glyphs for ASCII on their way to the terminal, so no widget needs an ASCII version."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style, control) for text, style, control in segments]


@cache
def _style(roles: str, colors: int) -> Style:
    column = (256, 16, 0).index(colors)
    return Style.combine(Style.parse(ROLES[role][column] or "none") for role in roles.split())


def compact(count: float) -> str:
    """A count in five cells at the most: 412, 3,710, 104k, 1.2M."""
    if count < 9999.5:
        return f"{count:,.0f}"
    for unit, size in (("k", 1e3), ("M", 1e6)):
        if count < 999.5 * size:
            return f"{count / size:.{1 if count < 99.95 * size else 0}f}{unit}"
    return f"{count / 1e9:.1f}G"


def tally(wins: float, visits: int) -> str:
    """Such as 4/6, 3.5/6 or 51.2k/100k."""
    return f"{f'{round(wins, 1):g}' if wins < 1000 else compact(wins)}/{compact(visits)}"
