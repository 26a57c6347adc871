"""Chooses one game of a collection."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from ...games.text import printable
from ...sgf import Collection
from ..dialogs import Prompt
from ..drawn import Lines, title_bar, window
from ..keys import KeyFooter, bindings, key, pair
from ..shell import shell_of

HEADINGS = ["Black", "White", "Result", "Date", "About"]
HEAD = 2  # lines above the rows
FAR = 10**9


class Picker(Screen[int | None]):
    """Gives the game's number. Only the rows on show are read, until a search needs them all."""

    DEFAULT_CSS = "Picker Lines { height: 1fr; }"
    BINDINGS = bindings(
        key("enter", "choose", "open"),
        pair(("down,j", "up,k", "↑ ↓"), "move({})", "choose"),
        pair(("pagedown,space", "pageup", ""), "page({})"),
        pair(("end", "home", ""), "move({})", by=FAR),
        key("slash", "find", "find"),
        key("escape", "back", "back"),
        key("q", "dismiss(0)", "quit"),
    )
    QUIT = 0

    def __init__(self, collection: Collection, number: int, problem: str = "") -> None:
        super().__init__()
        self.collection, self.problem = collection, printable(problem)
        self.numbers: Sequence[int] = range(1, len(collection) + 1)
        self.index, self._first, self._wanted = number - 1, 0, ""
        self._widths = [len(heading) for heading in HEADINGS[:-1]]
        self._page = Lines(self._lines)

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeyFooter()

    @property
    def _room(self) -> int:
        return max(1, self._page.size.height - HEAD - bool(self.problem))

    def _cells(self, number: int) -> list[str]:
        root = self.collection.details(number)
        black, white, result, date, *names = (
            printable((root.line_of_text(name) or "")[:200])
            for name in ("PB", "PW", "RE", "DT", "EV", "GN", "GC", "C")
        )
        about = next(filter(None, names), None) or self.collection.opening(number)
        return [black, white, result, date, about]

    def _lines(self, width: int, height: int) -> list[Text]:
        look, total = shell_of(self).look, len(self.collection)
        self._first = window(self._first, self.index, len(self.numbers), self._room)
        shown = {
            number: self._cells(number) for number in self.numbers[self._first : self._first + self._room]
        }
        name = max(8, min(30, (width - 40) // 2))
        # Columns only ever widen, so that they do not shift back and forth as the list scrolls.
        for column, most in enumerate((name, name, 8, 10)):
            longest = max((cell_len(cells[column]) for cells in shown.values()), default=0)
            self._widths[column] = min(most, max(self._widths[column], longest))

        def row(number: str, cells: list[str], role: str) -> Text:
            line = look.text((number.rjust(len(str(total)) + 3) + "  ", "muted"))
            for text, room in zip(cells, self._widths, strict=False):
                cell = look.text((printable(text), role))
                cell.truncate(room, overflow="ellipsis", pad=True)
                line += cell + Text("  ")
            line += look.text((printable(cells[-1]), "muted"))
            line.truncate(width, overflow="ellipsis", pad=True)
            return line

        count = f"{total:,} games"
        count = f"{len(self.numbers):,} of {count} match {self._wanted!r}" if self._wanted else count
        source = look.text((printable(self.collection.source), "strong"))
        lines = [title_bar(look, source, Text(count), width), row("#", HEADINGS, "muted")]
        for index, number in enumerate(shown, self._first):
            chosen = index == self.index
            lines.append(row(f"{'▸ ' * chosen}{number}", shown[number], "strong" if chosen else "plain"))
            if chosen:
                lines[-1].stylize(look.style("chosen"))
        return lines + [look.text((f" {self.problem}", "bad"))] * bool(self.problem)

    def action_move(self, rows: int) -> None:
        self.index = max(0, min(self.index + rows, len(self.numbers) - 1))
        self._page.redraw()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * self._room)

    def action_choose(self) -> None:
        if self.numbers and self.is_active:
            self.dismiss(self.numbers[self.index])

    def action_back(self) -> None:
        if self._wanted:
            self._find("")
        elif self.is_active:
            self.dismiss(None)

    def action_find(self) -> None:
        self.app.push_screen(Prompt("Find:", hint="A name, date or event, or a game's number"), self._find)

    def _find(self, text: str | None) -> None:
        if text is None:
            return
        every, text = range(1, len(self.collection) + 1), printable(text).strip()
        if text.isdecimal() and len(text) < 10 and int(text) in every:
            self.numbers, self._wanted, self.index = every, "", int(text) - 1
        else:
            words = text.casefold().split()
            self.numbers = [number for number in every if self._matches(number, words)] if words else every
            self._wanted, self.index = text, 0
        self._page.redraw()

    def _matches(self, number: int, words: list[str]) -> bool:
        row = " ".join(self._cells(number)).casefold()
        return all(word in row for word in words)

    def on_click(self, event: events.Click) -> None:
        index = self._first + event.screen_y - HEAD
        if HEAD <= event.screen_y < HEAD + self._room and index < len(self.numbers):
            self.index = index
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)
