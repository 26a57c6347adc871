"""The tree explorer: walk into any move, and see its board, its replies and its line."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rich.text import Text
from textual import events

from ...ai.mcts.budget import Control
from ...ai.mcts.snapshot import Child, Snapshot
from ...ai.teaching.export import as_dot, as_sgf
from ...ai.teaching.lab import Lab
from ...ai.teaching.positions import AnyGame, after, label
from ...ai.teaching.truth import OUTCOMES, true_values
from ...ai.teaching.why import disagreement
from ...games import Game, UserError
from ...games.text import plural
from ...sgf import create_numbered
from ..board import Board, Mark, Overlay
from ..dialogs import Prompt, typed_path
from ..drawn import justified, window
from ..frame import Frame
from ..keys import PAGES, UP_DOWN, bindings, key, pair
from ..look import compact
from .charts import bar
from .stage import numbered
from .tree_rows import LONGEST_NAME, short_name
from .view import SEARCH_KEYS, View, glossary

EXPORTS: dict[str, Callable[[Lab, Sequence[Any]], str]] = {".dot": as_dot, ".gv": as_dot, ".sgf": as_sgf}
MOST_ABOVE = 3  # rows for the moves that led here


class Stop(NamedTuple):
    """A move that was walked into."""

    mover: int
    child: Child
    best: bool  # every move up to it is the one that the search would play


class Place(NamedTuple):
    path: Sequence[Stop]
    game: AnyGame
    here: Snapshot
    root_visits: int
    truth: dict[Any, float] | None
    row: int | None  # to choose on arriving


class Explorer(View[Place]):
    BINDINGS = bindings(
        pair(UP_DOWN, "row({})", "choose", "Choose a move"),
        pair(PAGES, "row({})", by=10),
        key("right,l,enter", "walk_in", "in", "Walk into the chosen move"),
        key("left,h,backspace", "walk_out(1)", "out", "Walk back one move"),
        key("home", "walk_out(1000)", "start", "Go back to the start", show=False),
        key("v", "line", "line", "Show the chosen move's line on the board"),
        key("x", "export", "export", "Save the top of the tree from here, as DOT or SGF"),
        SEARCH_KEYS,
    )
    NOTE_ROWS = (4, 3)
    NOTES = (("*", "On the line that the search expects"), *glossary("Q", "true"))

    def __init__(self, frame: Frame, lab: Lab) -> None:
        super().__init__(frame, lab)
        self._line: list[Any] = []  # only jobs touch it
        self._left: list[Any] = []  # the move just walked out of, if any
        self._moved = True
        self._row = self._first = 0
        self._rows = range(0)  # of the side, where the moves are drawn
        self._line_shown = False

    @property
    def chosen(self) -> Child | None:
        children = self.state.here.children if self.state else ()
        return children[min(self._row, len(children) - 1)] if children else None

    def read(self) -> Place:
        lab, path = self.lab, []
        root = here = lab.snapshot()
        for depth, move in enumerate(self._line, 1):
            child = here.child(move)
            assert child
            path.append(Stop(here.to_move, child, move == here.move and (not path or path[-1].best)))
            here = lab.snapshot(self._line[:depth])
        wanted = (self._left or [here.move])[0]
        row = next((row for row, child in enumerate(here.children) if child.move == wanted), 0)
        row, self._moved, self._left = row if self._moved else None, False, []
        game = after(lab.game, self._line)
        return Place(path, game, here, root.root_visits, true_values(game), row)

    def show(self, state: Place) -> None:
        chosen, self.state = self.chosen, state
        moves = [child.move for child in state.here.children]
        kept = moves.index(chosen.move) if chosen and chosen.move in moves else 0
        self._row = kept if state.row is None else state.row
        self._show_position()

    def _show_position(self) -> None:
        if not self.state:
            return
        game: Any = self.state.game
        line, chosen = [stop.child.move for stop in self.state.path], self.chosen
        if self._line_shown and chosen:
            game, line = after(game, chosen.pv), [*line, *chosen.pv]
        overlay = numbered(game, line)
        point = game.point_of(chosen.move) if chosen and isinstance(game, Game) else None
        if point and not self._line_shown:
            overlay = Overlay(marks={**overlay.marks, point: Mark("▸", 0.75)}, hints=False)
        self.stage.show(game, overlay)

    # Drawing.

    def heading(self, state: Place, width: int) -> Text:
        steps = " › ".join(["Start", *(label(stop.child.move) for stop in state.path)])
        turn = f"  {self.sides[state.here.to_move]} to move" if state.here.children else "  game over"
        room = max(8, width - len(turn))
        return self.look.text((steps if len(steps) <= room else "…" + steps[1 - room :], "strong"), turn)

    def side_lines(self, state: Place, width: int, height: int) -> Sequence[Text]:
        look, here = self.look, state.here
        above = state.path[-MOST_ABOVE:]
        names = (short_name(self.sides, here.to_move, child.move) for child in here.children)
        first = len(above) + 3 + min(LONGEST_NAME, max(map(len, names), default=8))
        most = max(above[0].child.visits if above else 0, *(child.visits for child in here.children[:1]), 1)
        lines = [justified(Text(), look.text((f"visits     Q{' true' * bool(state.truth)}", "muted")), width)]
        for depth, stop in enumerate(above):
            stem = " " * depth + "└"
            lines.append(self._move_row(stem, stop.mover, stop.child, stop.best, most, first, width, None))
        room = max(1, height - len(lines) - 1)
        self._first = window(self._first, self._row, len(here.children), room)
        shown = here.children[self._first : self._first + room]
        self._rows = range(len(lines), len(lines) + len(shown))
        on_best = not state.path or state.path[-1].best
        for child in shown:
            stem = " " * len(above) + (
                "▸" if child is self.chosen else "└" if child is here.children[-1] else "├"
            )
            best = on_best and child.move == here.move and bool(child.visits or child.proof)
            lines.append(self._move_row(stem, here.to_move, child, best, most, first, width, state.truth))
            if child is self.chosen:
                lines[-1].stylize(look.style("chosen"))
        if (below := len(here.children) - self._first - room) > 0:
            lines.append(look.text((f"{' ' * len(above)}↓ {below} more", "muted")))
        return lines

    def _move_row(
        self, stem: str, mover: int, child: Child, best: bool, most: int, first: int, width: int, truth: Any
    ) -> Text:
        name = f"{stem}{'*' if best else ' '}{short_name(self.sides, mover, child.move)}"[:first].ljust(first)
        q = child.proof.outcome if child.proof else "–" if child.q is None else f"{child.q:.3f}"
        numbers = f" {compact(child.visits):>5} {q:>5}"
        if self.state and self.state.truth:
            numbers += f" {OUTCOMES[truth[child.move]] if truth else '':>4}"
        role = "strong" if best else "plain" if child.visits else "muted"
        return self.look.text(
            (name[: len(stem)], "muted"),
            (name[len(stem) :], role),
            (bar(child.visits / most, max(0, width - first - len(numbers))), "best" if best else "bar"),
            (numbers, role),
        )

    def note_lines(self, state: Place, width: int) -> Sequence[Text]:
        look, chosen = self.look, self.chosen
        if not state.root_visits and chosen:
            return look.prose(width, "The tree is empty. `1`, `2` and `3` run 10, 100 and 1,000 simulations.")
        if chosen is None:
            return look.wrap(width, "The game ends here.")
        name = (label(chosen.move), "strong")
        if not chosen.visits and not chosen.proof:
            return look.wrap(width, "No simulation has tried ", name, " here.")
        side, total = self.sides[state.here.to_move], sum(child.visits for child in state.here.children)
        if chosen.proof:
            facts = f" is a proven {chosen.proof} for {side}."
        else:
            share = f"{chosen.visits / total:.0%} of {plural(total, 'visit')}"
            facts = f" had {share} here, and scored {chosen.q:.0%} for {side}."
        line = look.text(("Its line: ", "muted"), " ".join(map(label, chosen.pv)))
        return [*look.wrap(width, name, facts), line]

    def status_text(self) -> Text:
        return self.look.text((self.state and disagreement(self.state.here)) or "")

    # Keys and clicks.

    def action_row(self, rows: int) -> None:
        if self.state:
            self._row = max(0, min(self._row + rows, len(self.state.here.children) - 1))
            self._show_position()
            self.frame.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_row(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_row(-1)

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "side":
            y = event.screen_y - event.widget.region.y
            if y in self._rows:
                self.action_row(self._first + y - self._rows.start - self._row)
                self.action_walk_in()
            elif 0 < y < self._rows.start:
                self.action_walk_out(self._rows.start - y)

    def on_board_clicked(self, event: Board.Clicked) -> None:
        game = self.lab.game
        if (
            self.state
            and isinstance(game, Game)
            and (child := self.state.here.child(game.move_at(event.point)))
        ):
            self.action_row(self.state.here.children.index(child) - self._row)
            self.action_walk_in()

    def action_walk_in(self) -> None:
        seen, chosen = [stop.child.move for stop in self.state.path] if self.state else [], self.chosen

        def walk(_: Control) -> None:
            here = self.lab.snapshot(self._line)
            if here.children:  # a key pressed before the last step was shown takes the best move
                line = [*self._line, chosen.move if chosen and seen == self._line else here.move]
                self.lab.snapshot(line)  # which refuses a move that superko forbids on this line
                self._line, self._moved = line, True

        self.change(walk)

    def action_walk_out(self, moves: int) -> None:
        def walk(_: Control) -> None:
            self._line, self._left, self._moved = self._line[:-moves], self._line[-moves:][:1], True

        self.change(walk)

    def action_line(self) -> None:
        self._line_shown = not self._line_shown
        self._show_position()

    def action_export(self) -> None:
        def check(name: str) -> None:
            if typed_path(name).suffix.lower() not in EXPORTS:
                raise UserError("End the name in .dot for Graphviz, or in .sgf for a game record")

        def save(name: str) -> Path:
            with self.lab.lock:
                self.lab.open()
                text = EXPORTS[typed_path(name).suffix.lower()](self.lab, self._line)
            try:
                return create_numbered(typed_path(name), text)
            except OSError as error:
                raise UserError(f"Cannot write {name}: {error.strerror}") from None

        def typed(name: str) -> None:
            self.jobs.add(lambda _: save(name), lambda path: self.frame.say(f"Saved {path}", "good"))

        self.frame.ask(Prompt("Save as:", "tree.dot", "NAME.dot or NAME.sgf", check), typed)
