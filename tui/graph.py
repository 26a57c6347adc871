"""The graph of Black's chances through a game, or of Black's lead where the engine gives one."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rich.text import Text
from textual import events
from textual.message import Message

from ..games.text import lead_text
from .drawn import Drawn, justified

LEVELS = " ▁▂▃▄▅▆▇█"
WIDEST_STEP = 2  # cells for one move
NARROW = 44  # cells, below which a graph of one line shortens its words
SCALE_STEP = 5  # points


class Scale(NamedTuple):
    """Black's lead at the bottom of a graph and at the top."""

    low: int
    high: int

    @classmethod
    def around(cls, leads: Sequence[float]) -> Self:
        """An even game is in the middle, unless it never came near, as with a handicap."""
        low = SCALE_STEP * math.floor(min(leads) / SCALE_STEP)
        high = SCALE_STEP * (math.floor(max(leads) / SCALE_STEP) + 1)
        reach = max(-low, high)
        return cls(low, high) if low > 0 or high < 0 else cls(-reach, reach)

    @property
    def is_centred(self) -> bool:
        return self.low == -self.high

    def share(self, lead: float | None) -> float | None:
        return None if lead is None else (lead - self.low) / (self.high - self.low)

    def __str__(self) -> str:
        ends = (lead_text(end).removesuffix(".0") for end in self)
        return f"±{self.high} points" if self.is_centred else " to ".join(ends)


class ChancesGraph(Drawn):
    """A line of text, and under it columns as high as the rest of the widget. One line holds both."""

    DEFAULT_CSS = "ChancesGraph { height: 4; }"

    @dataclass
    class Clicked(Message):
        index: int  # into the values

    def __init__(self) -> None:
        super().__init__()
        self.values: Sequence[float | None] = ()
        self.leads: Sequence[float | None] = ()
        self.side = "Black"
        self.judge: int | None = None
        self.current: int | None = None
        self.flagged: Collection[int] = ()

    def show(
        self,
        values: Sequence[float | None],
        side: str = "Black",
        current: int | None = None,
        flagged: Collection[int] = (),
        judge: int | None = None,
        leads: Sequence[float | None] = (),
    ) -> None:
        """`values` holds the first player's chances in turn. A None is not known, and is left blank.

        The column of `current` is lit. Those `flagged`, such as mistakes, get a `!`. `judge` is the colour
        of the player whose opinion this is, where that needs saying. With `leads`, one for each value, the
        columns show points, which still tell moves apart once the game is decided.
        """
        self.values, self.side, self.current, self.flagged = values, side, current, flagged
        self.judge, self.leads = judge, leads
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        look, at = self.look, len(self.values) - 1 if self.current is None else self.current
        now = self.values[at] if 0 <= at < len(self.values) else None
        lead = self.leads[at] if 0 <= at < len(self.leads) else None
        scale = self._scale()
        if self.judge is None:
            label = look.text((f"{self.side} " if scale else f"{self.side}'s chances ", "muted"))
        else:
            verb = "" if scale and height == 1 and width < NARROW else " gives"
            label = look.text(look.stone(self.judge), (f"{verb} {self.side} ", "muted"))
        words = ["" if now is None else f"{now:.0%}", "" if lead is None else lead_text(lead)]
        title = label + look.text((" ".join(filter(None, words)), "strong"))
        if height == 1:
            # The same room whatever the numbers are, so that the columns keep still.
            taken = label.cell_len + len("100% B+100.5 ") if scale else 21
            return [justified(title, self._rows(scale, max(0, width - taken), 1)[0], width)]
        if scale and title.cell_len + len(str(scale)) < width:
            title = justified(title, look.text((str(scale), "muted")), width)
        return [title, *self._rows(scale, width, height - 1)]

    def _scale(self) -> Scale | None:
        """None unless every column has a lead."""
        known = [lead for lead in self.leads if lead is not None]
        return Scale.around(known) if len(known) >= max(1, sum(v is not None for v in self.values)) else None

    def on_click(self, event: events.Click) -> None:
        spans = self._spans(self.size.width)
        if self.size.height > 1 and event.x < len(spans):
            span = spans[event.x]
            self.post_message(self.Clicked(next((at for at in span if at in self.flagged), span[-1])))

    def _spans(self, width: int) -> list[range]:
        """The values that each column stands for."""
        count = len(self.values)
        columns = min(width, count * WIDEST_STEP)
        starts = [column * count // columns for column in range(columns)]
        return [
            range(start, max(start + 1, end))
            for start, end in zip(starts, [*starts[1:], count], strict=False)
        ]

    def _rows(self, scale: Scale | None, width: int, height: int) -> list[Text]:
        shares = [scale.share(lead) for lead in self.leads] if scale else self.values
        has_middle = height > 1 and (scale is None or scale.is_centred)
        rows: list[list[tuple[str, str]]] = [[] for _ in range(height)]
        spans = self._spans(width)
        for column in range(width):
            span = spans[column] if column < len(spans) else range(0)
            lit = self.current is not None and self.current in span
            known = [shares[at] for at in span if not lit or at == self.current]
            value = next((value for value in reversed(known) if value is not None), None)
            eighths = 0 if value is None else max(1, round(value * height * 8))
            for row, parts in enumerate(rows):
                level = LEVELS[min(8, max(0, eighths - 8 * (height - 1 - row)))]
                if row == 0 and height > 1 and any(at in self.flagged for at in span):
                    parts.append(("!", "chart bad"))
                elif level == " " and lit:
                    parts.append(("│", "chart best"))
                elif level == " " and has_middle and row == (height - 1) // 2:  # an even game
                    parts.append(("─" if height % 2 else "_", "chart faint"))
                else:
                    parts.append((level, "chart best" if lit else "chart"))
        return [self.look.text(*parts) for parts in rows]
