"""Heat maps on the board: where the visits went, how good each move looks, and who will own each point."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType

from ...ai.mcts.snapshot import Snapshot
from ...ai.teaching.heat import HeatMap, heat_maps
from ...ai.teaching.lab import Lab
from ...ai.teaching.why import disagreement
from ...games import BLACK, NOBODY, Point
from ..board import Mark, Overlay
from ..board.geometry import Geometry
from ..board.painter import heat_color
from .charts import bar
from .pointing import PointingScreen
from .screen import SEARCH_KEYS
from .words import prose, wrap

LEADERS = 8


class Maps(NamedTuple):
    root: Snapshot
    maps: Sequence[HeatMap]


class HeatScreen(PointingScreen[Maps]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m,space,tab", "next_map", "next map", key_display="m", tooltip="Show the next map"),
        *SEARCH_KEYS,
    ]
    KEY = "m"

    def __init__(self, lab: Lab, cursor: Point | None = None) -> None:
        super().__init__(lab, cursor)
        self._which = 0

    def read(self) -> Maps:
        root = self.lab.snapshot()
        return Maps(root, heat_maps(self.game, root))

    def _map(self, view: Maps) -> HeatMap:
        return view.maps[self._which % len(view.maps)]

    @property
    def _cramped(self) -> bool:
        """Whether neighbouring labels of two digits would run together."""
        return Geometry.fit(self.game, self.look, *self.board.size).scale[1] == 1

    def redraw(self) -> None:
        if self.view:
            heat, marks, cramped = self._map(self.view), {}, self._cramped
            for move, value in heat.values.items():
                if point := self.game.point_of(move):
                    text = heat.mark(value, cramped)
                    stone = self.game.stone_at(point)
                    # A stone keeps its own look, unless it is expected to be captured.
                    if text and (stone == NOBODY or (value < 0.5) == (stone == BLACK)):
                        # Brackets would cut a number short, and so change it.
                        cut = len(text) > 1 and point == self.board.cursor and not self.look.blocks
                        marks[point] = Mark("" if cut else text, heat.tint(value))
            self.board.show(self.game, Overlay(marks=marks, hints=False))
        super().redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_mouse_move(self) -> None:
        super().redraw()  # the board's cursor follows the pointer, and so must the reading beside it

    def heading(self, view: Maps, width: int) -> Text:
        names = (
            (f"[{each.name}]", "key") if each is self._map(view) else (f" {each.name} ", "muted")
            for each in view.maps
        )
        return self.look.text(*names)

    def side_lines(self, view: Maps, width: int, height: int) -> Sequence[Text]:
        look, heat, width = self.look, self._map(view), min(width, 50)
        lines = [Text(), *wrap(look, width, heat.meaning, " ", (heat.key(self._cramped), "muted")), Text()]
        if not heat.values:
            return lines + prose(look, width, "Nothing to show yet. `3` runs 1,000 simulations.")
        if look.colors:
            scale = [Text("  ", f"on {heat_color(step / 7, look.colors <= 16)}") for step in range(8)]
            lines += [look.text(f"{heat.ends()[0]} ", *scale, f" {heat.ends()[1]}"), Text()]
        here = heat.values.get(self.pointed_at)
        lines += [
            look.text(
                "Cursor ", (f"{self.pointed_at}  {'–' if here is None else heat.text(here)}", "strong")
            ),
            Text(),
        ]
        if heat.summary:
            return lines + wrap(look, width, heat.summary)
        ranked = sorted(heat.values.items(), key=lambda item: -item[1])
        for move, value in ranked[: max(0, min(LEADERS, height - len(lines)))]:
            share = value / (ranked[0][1] or 1)
            lines.append(
                look.text(f"{move:<5}", (bar(share, max(0, width - 12)), "bar"), f" {heat.text(value):>6}")
            )
        return lines

    def status_text(self) -> Text:
        return self.look.text((self.view and disagreement(self.view.root)) or "")

    def action_next_map(self) -> None:
        self._which += 1
        self.redraw()
