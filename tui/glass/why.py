"""Why not my move? The engine searches it, and shows the reply and the cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text
from textual.message import Message

from ...ai.mcts.budget import Control
from ...ai.mcts.snapshot import Snapshot
from ...ai.teaching.lab import Lab, usual_sims
from ...ai.teaching.truth import OUTCOMES, true_values
from ...ai.teaching.why import SLIGHT, Answer, before_playing, disagreement, why_not
from ...games import PASS, Game, Point
from ..board import Overlay
from ..frame import Frame
from ..keys import bindings, key
from ..look import Part
from .charts import bar
from .view import ENGINE_KEY, PointingView

MOST_SIMS = 5_000_000
LINE = 7  # moves to show


class Finding(NamedTuple):
    root: Snapshot
    answer: Answer | None
    truth: dict[str, float] | None


class WhyNot(PointingView[Finding]):
    BINDINGS = bindings(
        key("enter", "ask", "ask", "Ask about the point under the cursor, or a stone just played"),
        key("tab", "other_line", "other line", "Show the engine's line, or yours again"),
        key("space", "deeper", "look deeper", "Search both moves four times as long"),
        key("p", "ask_pass", "pass", "Ask about passing", show=False),
        ENGINE_KEY,
    )

    @dataclass
    class WentBack(Message):
        """The cursor is on a stone just played, so the question is about the position before it."""

        game: Game
        cursor: Point

    def __init__(self, frame: Frame, lab: Lab, cursor: Point | None = None) -> None:
        super().__init__(frame, lab, cursor)
        self._ask_at_once = cursor is not None
        self._asked: str | None = None
        self._answer: Answer | None = None  # only jobs touch it
        self._sims = 0  # of the last question
        self._shown: int | None = None  # which of the answer's two lines is on the board

    def on_mount(self) -> None:
        if self._ask_at_once and not self.game.why_illegal(self.pointed_at):
            self.call_later(self.action_ask)

    def read(self) -> Finding:
        answer, self._answer = self._answer, None
        return Finding(self.lab.snapshot(), answer, true_values(self.game))

    def show(self, state: Finding) -> None:
        self.state = state
        if state.answer:
            self._asked = None
        self._show_line(0 if state.answer else None)

    def _show_line(self, which: int | None) -> None:
        answer, self._shown = self.state.answer if self.state else None, which
        shown = answer[which] if answer and which is not None else None
        self.board.cursor_shown = shown is None
        self.board.show(self.game, Overlay(line=(shown.move, *shown.line)[:LINE] if shown else ()))

    # Drawing.

    def heading(self, state: Finding, width: int) -> Text:
        move = self._asked or (state.answer.mine.move if state.answer else "my move")
        turn = f"  {self.sides[self.game.to_move]}'s move {len(self.game.history) + 1}"
        return self.look.text((f"Why not {move}?", "strong"), (turn, "muted"))

    def side_lines(self, state: Finding, width: int, height: int) -> Sequence[Text]:
        look, answer, width = self.look, state.answer, min(width, 56)
        if self._asked and self.jobs.busy:
            return [Text(), *look.wrap(width, f"Searching {self._asked}…")]
        if answer is None:
            return [Text(), *look.prose(width, "Put the cursor on a point and press `Enter`.")]
        lines = [Text(), *look.wrap(width, *self._verdict(answer)), Text()]
        lines.append(look.text((f"{self.sides[self.game.to_move]}'s chances", "muted")))
        for which, each in enumerate(answer[: 1 + (answer.mine is not answer.engines)]):
            lit = which == self._shown
            chances = f" {each.certain or f'{each.chances:.0%}':>4}"
            lines += [
                look.text(
                    ("▸" if lit else " ", "key"),
                    (f"{each.move:<5}", "strong"),
                    (bar(each.chances, max(0, width - 11)), "best" if which else "bar"),
                    (chances, "strong"),
                ),
                look.text(("      then " + " ".join(each.line[: LINE - 1]) if each.line else "", "muted")),
            ]
        if state.truth:
            values = ", ".join(
                f"{move} is a {OUTCOMES[state.truth[move]]}"
                for move in dict.fromkeys(each.move for each in answer)
            )
            lines += [Text(), *look.wrap(width, f"With perfect play, {values}.")]
        effort = f"Each had a search of its own, of up to {self._sims:,} simulations."
        return [*lines, Text(), *look.wrap(width, (effort, "muted"))]

    def _verdict(self, answer: Answer) -> list[Part]:
        mine, engines = answer
        name, other = (mine.move, "strong"), (engines.move, "strong")
        if mine.move == engines.move:
            return [("No reason: ", "good"), name, " is the engine's choice too."]
        if answer.cost < -answer.noise:
            right = ("You may be right. ", "good")
            return [right, "Looked at closely, ", name, " beats the engine's ", other, "."]
        if abs(answer.cost) <= SLIGHT:
            return [("Little reason: ", "good"), name, " does about as well as the engine's ", other, "."]
        opponent = self.sides[1 - self.game.to_move]
        reply = [f"{opponent} answers ", (mine.line[0], "strong"), ". "] if mine.line else []
        if answer.cost <= answer.noise:
            gap = ["The gap to the engine's ", other, " may be luck. "]
            return [*reply, *gap, ("Space", "key"), " looks deeper."]
        cost = (
            f"turns a {engines.certain} into a {mine.certain}"
            if mine.certain and engines.certain
            else f"costs {round(100 * engines.chances) - round(100 * mine.chances)} percentage points"
        )
        return [*reply, "So ", name, " ", (cost, "bad"), ". The engine would play ", other, "."]

    def facts(self) -> str:
        return self.lab.spec.name

    def status_text(self) -> Text:
        state = self.state
        asked = state.root.child(state.answer.mine.move) if state and state.answer else None
        has_best_q = state and asked and asked.q == max(child.q or 0 for child in state.root.children)
        return self.look.text((has_best_q and state and disagreement(state.root)) or "")

    # Keys and clicks.

    def action_cursor(self, right: int, down: int) -> None:
        self._show_line(None)
        super().action_cursor(right, down)

    def on_board_clicked(self) -> None:
        self.action_ask()

    def action_ask(self) -> None:
        if earlier := before_playing(self.game, self.pointed_at):
            self.post_message(self.WentBack(earlier, self.board.cursor))
        else:
            self._ask(self.pointed_at, usual_sims(self.lab.spec, self.lab.game))

    def action_ask_pass(self) -> None:
        self._ask(PASS, usual_sims(self.lab.spec, self.lab.game))

    def action_deeper(self) -> None:
        if self.state and self.state.answer:
            self._ask(self.state.answer.mine.move, min(MOST_SIMS, 4 * self._sims))

    def _ask(self, move: str, sims: int) -> None:
        def ask(control: Control) -> None:
            self._answer = why_not(self.lab, move, sims, control)

        if reason := self.game.why_illegal(move):
            self.frame.say(f"{move} is illegal: {reason}.", "bad")
            return
        self.jobs.drop()
        self._asked, self._sims = move, sims
        self.change(ask)
        self.frame.redraw()

    def action_other_line(self) -> None:
        if self.state and self.state.answer:
            self._show_line(int(self._shown == 0))
            self.frame.redraw()
