"""The search panel: a Snapshot as a table of candidate moves."""

import re
from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message

from ..ai.mcts.snapshot import Child, Proof, Snapshot
from ..games import Game
from ..games.text import printable
from .columns import LEAST_BAR, RANK, Layout
from .drawn import Drawn, justified, window
from .look import compact

HEAD = 3  # lines above the rows
PROOF_ROLES = {"win": "good", "draw": "muted", "loss": "bad"}


class SearchPanel(Drawn):
    """Takes no focus: its screen binds keys to `step`. It posts Chosen when the chosen row changes."""

    DEFAULT_CSS = "SearchPanel { height: 1fr; }"

    class Chosen(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.snapshot: Snapshot | None = None
        self.game: Game | None = None  # the position that was searched
        self.heading = ""  # stands in for the side and the engine's name
        self.waiting = "No search yet"  # shown while there is no snapshot
        self._move: object = None  # of the chosen row, which it follows as the order changes
        self._first = 0

    @property
    def chosen(self) -> Child | None:
        return self.snapshot.child(self._move) if self.snapshot and self._move is not None else None

    def show(self, snapshot: Snapshot | None, game: Game | None = None) -> None:
        self.snapshot, self.game = snapshot, game
        self.redraw()

    def choose(self, move: object) -> None:
        """Choose the row of this move, or with None no row."""
        if move != self._move:
            self._move = move
            self._first = 0 if move is None else self._first
            self.redraw()
            self.post_message(self.Chosen())

    def step(self, rows: int) -> None:
        """Choose a row further down, or up. Going up from the first chooses none."""
        if self.snapshot and self.snapshot.children:
            children, index = self.snapshot.children, self._index()
            index = min((-1 if index is None else index) + rows, len(children) - 1)
            self.choose(children[index].move if index >= 0 else None)

    def draw(self, width: int, height: int) -> Sequence[Text]:
        look, snapshot = self.look, self.snapshot
        children = snapshot.children if snapshot else ()
        room = self._room
        self._first = window(self._first, self._index(), len(children), room)
        shown = children[self._first : self._first + room]
        headings = justified(look.text(("Move  Visits", "muted")), look.text(("Q   UCT", "muted")), width)
        rows = []
        if snapshot and shown:
            layout = Layout.fitted(snapshot, shown, width)
            headings = self._headings(layout, width)
            rows = [
                self._row(rank, child, layout, width) for rank, child in enumerate(shown, self._first + 1)
            ]
        below = len(children) - self._first - room
        line = self.chosen.pv if self.chosen else snapshot.pv if snapshot else ()
        pv = look.text(("PV ", "muted"), printable(" ".join(map(str, line))))
        return [
            self._title(width),
            self._progress(width),
            headings,
            *rows,
            *[Text()] * (room - len(rows)),
            justified(pv, look.text((f"↓{below}" if below > 0 else "", "muted")), width),
        ]

    def on_click(self, event: events.Click) -> None:
        children = self.snapshot.children if self.snapshot else ()
        index = self._first + event.y - HEAD
        if HEAD <= event.y < HEAD + self._room and index < len(children):
            self.choose(None if index == self._index() else children[index].move)

    @property
    def _mover(self) -> str:
        return self.game.sides[self.game.to_move] if self.game else ""

    @property
    def _room(self) -> int:
        return max(1, self.size.height - HEAD - 1)

    def roll(self, rows: int) -> None:
        if self.chosen:
            self.step(rows)
        else:
            self._first += 2 * rows
            self.redraw()

    def _index(self) -> int | None:
        return self.snapshot.children.index(self.chosen) if self.snapshot and self.chosen else None

    def _title(self, width: int) -> Text:
        snapshot = self.snapshot
        name = printable(self.heading or (f"{self._mover}: {snapshot.engine}" if snapshot else "Search"))
        formula = self.look.math(printable(snapshot.formula)) if snapshot else ""
        if len(name) + 2 + len(formula) > width:
            formula = re.sub(r" ([-+/]) ", r"\1", formula)
        return self.look.text((name, "key"), "  ", (formula, "muted"))

    def _progress(self, width: int) -> Text:
        look, snapshot = self.look, self.snapshot
        if not snapshot:
            return look.text((self.waiting, "muted"))
        if not snapshot.sims and snapshot.best and snapshot.best.proof:
            return look.text(("Proven, with no new simulation", "muted"))
        if snapshot.engine == "policy":
            return look.text(("One look, and no simulation", "muted"))
        count = compact(snapshot.sims)
        if snapshot.budget_sims and snapshot.sims != snapshot.budget_sims:
            count += f"/{compact(snapshot.budget_sims)}"
        else:
            count += " sims" if snapshot.formula else " visits"
        # Another program's visits may include those of earlier searches, so they give no rate.
        facts = [count, f"{compact(snapshot.rate)}/s", f"c {snapshot.c:.3g}"] if snapshot.formula else [count]
        if width >= 50 or not snapshot.formula:
            facts.insert(1, f"{snapshot.seconds:.2f} s")
        text = (" · " if width >= 42 else "  ").join(facts)
        bar = max(0, min(width - len(text) - 1, width - (40 if width >= 50 else 28)))
        return justified(look.progress(snapshot.progress, bar) if bar > 1 else Text(), look.text(text), width)

    def _headings(self, layout: Layout, width: int) -> Text:
        start, numbers = layout.start(None), layout.numbers(None)
        named = re.sub(r"^ *Q\b", f"Q ({self._mover})", numbers)  # only the first heading has room to grow
        room = width - len(start)
        return self.look.text((start + (named if len(named) + 2 <= room else numbers).rjust(room), "muted"))

    def _row(self, rank: int, child: Child, layout: Layout, width: int) -> Text:
        snapshot, look = layout.snapshot, self.look
        best, chosen = child.move == snapshot.move, child is self.chosen
        most = max(snapshot.children[0].visits, 1)
        share = child.visits / most if snapshot.root_visits else child.prior or 0
        room, numbers = max(0, layout.gap(width)), layout.numbers(child)
        has_bar = room > LEAST_BAR
        if child.proof:
            if len(str(child.proof)) >= room:
                q = layout.q_cell(child)
                room, numbers = room + len(q), numbers.removeprefix(q)
            middle = (_proof_text(child.proof, room), PROOF_ROLES[child.proof.outcome])
        else:
            # Blocks a little short of the line's height keep neighbouring bars apart.
            bar = ("#" if look.ascii else "▆") * round(share * (room - 1)) or "▏" * (share > 0)
            middle = ((f" {bar}" * has_bar).ljust(room), "best" if best else "bar")
        number = f"{'▸' if chosen else rank:>2}".ljust(RANK) if layout.ranks else ""
        role = "strong" if best else "plain" if child.visits else "muted"
        row = look.text((number, "muted"), (layout.start(child), role), middle, (numbers, role))
        if chosen:
            row.stylize(look.style("chosen"))
        elif not has_bar:
            row.stylize(look.style("share"), 0, round(share * width))
        return row


def _proof_text(proof: Proof, room: int) -> str:
    forms = (f" {proof}", f" {proof}".replace(" in ", " "), f" {proof.outcome}")
    return next((form for form in forms if len(form) <= room), "").ljust(room)
