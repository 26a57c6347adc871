"""The graph of Black's chances through a game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message

from .drawn import Drawn, justified

LEVELS = " ▁▂▃▄▅▆▇█"
WIDEST_STEP = 2  # cells for one move


class ChancesGraph(Drawn):
    """A line of text, and under it columns as high as the rest of the widget. One line holds both."""

    DEFAULT_CSS = "ChancesGraph { height: 4; }"

    @dataclass
    class Clicked(Message):
        index: int  # into the values

    def __init__(self) -> None:
        super().__init__()
        self.values: Sequence[float | None] = ()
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
    ) -> None:
        """`values` holds the first player's chances in turn. A None is not known, and is left blank.

        The column of `current` is lit. Those `flagged`, such as mistakes, get a `!`. `judge` is the colour
        of the player whose opinion this is, where that needs saying.
        """
        self.values, self.side, self.current, self.flagged = values, side, current, flagged
        self.judge = judge
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        look, at = self.look, len(self.values) - 1 if self.current is None else self.current
        now = self.values[at] if 0 <= at < len(self.values) else None
        label = (
            [(f"{self.side}'s chances ", "muted")]
            if self.judge is None
            else [look.stone(self.judge), (f" gives {self.side} ", "muted")]
        )
        title = look.text(*label, ("" if now is None else f"{now:.0%}", "strong"))
        if height == 1:
            return [justified(title, self._rows(max(0, width - 21), 1)[0], width)]
        return [title, *self._rows(width, height - 1)]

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

    def _rows(self, width: int, height: int) -> list[Text]:
        rows: list[list[tuple[str, str]]] = [[] for _ in range(height)]
        spans = self._spans(width)
        for column in range(width):
            span = spans[column] if column < len(spans) else range(0)
            lit = self.current is not None and self.current in span
            known = [self.values[at] for at in span if not lit or at == self.current]
            value = next((value for value in reversed(known) if value is not None), None)
            eighths = 0 if value is None else max(1, round(value * height * 8))
            for row, parts in enumerate(rows):
                level = LEVELS[min(8, max(0, eighths - 8 * (height - 1 - row)))]
                if row == 0 and height > 1 and any(at in self.flagged for at in span):
                    parts.append(("!", "chart bad"))
                elif level == " " and lit:
                    parts.append(("│", "chart best"))
                elif level == " " and height > 1 and row == (height - 1) // 2:  # even chances
                    parts.append(("─" if height % 2 else "_", "chart faint"))
                else:
                    parts.append((level, "chart best" if lit else "chart"))
        return [self.look.text(*parts) for parts in rows]
