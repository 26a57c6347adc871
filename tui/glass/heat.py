"""Heat maps on the board: where the visits went, how good each move looks, and who will own each point."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from ...ai.mcts.snapshot import Snapshot
from ...ai.teaching.heat import HeatMap, heat_maps
from ...ai.teaching.lab import Lab
from ...ai.teaching.why import disagreement
from ...games import BLACK, NOBODY, Game, Point
from ..board import Board, Mark, Overlay
from ..board.geometry import Geometry
from ..board.painter import heat_color
from ..frame import Frame
from ..keys import bindings, key
from ..look import Look
from .charts import bar
from .view import SEARCH_KEYS, PointingView

LEADERS = 8


class Maps(NamedTuple):
    root: Snapshot
    maps: Sequence[HeatMap]


def paint_heat(board: Board, game: Game, heat: HeatMap) -> None:
    marks, cramped = {}, is_cramped(board, game)
    for move, value in heat.values.items():
        if point := game.point_of(move):
            text, stone = heat.mark(value, cramped), game.stone_at(point)
            # A stone keeps its own look, unless it is expected to be captured.
            if text and (stone == NOBODY or (value < 0.5) == (stone == BLACK)):
                # Brackets would cut a number short, and so change it.
                cut = len(text) > 1 and board.cursor_shown and point == board.cursor and not board.look.blocks
                marks[point] = Mark("" if cut else text, heat.tint(value))
    board.show(game, Overlay(marks=marks, hints=False))


def is_cramped(board: Board, game: Game) -> bool:
    """Whether neighbouring labels of two digits would run together."""
    return Geometry.fit(game, board.look, *board.size).scale[1] == 1


def compared(look: Look, first: HeatMap, second: HeatMap, width: int, height: int) -> list[Text]:
    """A heading, and a row for each move that either map rates highly."""
    maps, room = (first, second), max(0, (width - 5) // 2 - 5)
    moves = sorted(first.values, key=lambda move: -max(each.values.get(move, 0) for each in maps))
    top = max(first.high, second.high) or 1
    lines = [look.text(("     " + "".join(each.name.ljust(room + 5) for each in maps), "muted"))]
    for move in moves[: max(0, height - 1)]:
        line = look.text(f"{move:<5}")
        for each, role in zip(maps, ("accent", "bar"), strict=True):
            value = each.values.get(move, 0)
            line += look.text(f"{value:<4.0%}", (bar(value / top, room), role), " ")
        lines.append(line)
    return lines


class Heat(PointingView[Maps]):
    BINDINGS = bindings(
        key("m,space,tab", "next_map", "next map", "Show the next map", label="m"), SEARCH_KEYS
    )

    def __init__(self, frame: Frame, lab: Lab, cursor: Point | None = None) -> None:
        super().__init__(frame, lab, cursor)
        self._which = 0

    def read(self) -> Maps:
        root = self.lab.snapshot()
        return Maps(root, heat_maps(self.game, root, self.lab.policy(), self.lab.ownership()))

    def _map(self, state: Maps) -> HeatMap:
        return state.maps[self._which % len(state.maps)]

    def show(self, state: Maps) -> None:
        self.state = state
        self._paint()

    def _paint(self) -> None:
        if self.state:
            paint_heat(self.board, self.game, self._map(self.state))
        self.frame.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def on_mouse_move(self) -> None:
        self.frame.redraw()  # the board's cursor follows the pointer, and so must the reading beside it

    def heading(self, state: Maps, width: int) -> Text:
        names = (
            (f"[{each.name}]", "key") if each is self._map(state) else (f" {each.name} ", "muted")
            for each in state.maps
        )
        return self.look.text(*names)

    def side_lines(self, state: Maps, width: int, height: int) -> Sequence[Text]:
        look, heat, width = self.look, self._map(state), min(width, 50)
        lines = [
            Text(),
            *look.wrap(width, heat.meaning, " ", (heat.key(is_cramped(self.board, self.game)), "muted")),
            Text(),
        ]
        if not heat.values:
            return lines + look.prose(width, "Nothing to show yet. `3` runs 1,000 simulations.")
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
            return lines + look.wrap(width, heat.summary)
        if heat.beside:
            return lines + compared(look, heat, heat.beside, width, min(LEADERS + 1, height - len(lines)))
        ranked = sorted(heat.values.items(), key=lambda item: -item[1])
        for move, value in ranked[: max(0, min(LEADERS, height - len(lines)))]:
            share = value / (ranked[0][1] or 1)
            lines.append(
                look.text(f"{move:<5}", (bar(share, max(0, width - 12)), "bar"), f" {heat.text(value):>6}")
            )
        return lines

    def status_text(self) -> Text:
        return self.look.text((self.state and disagreement(self.state.root)) or "")

    def action_next_map(self) -> None:
        self._which += 1
        self._paint()

    def action_cursor(self, right: int, down: int) -> None:
        super().action_cursor(right, down)
        self._paint()
