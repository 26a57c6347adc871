"""Why looking at every move falls short."""

import math
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from ...ai.mcts.budget import Control
from ...ai.play.wording import board_name
from ...ai.players.baselines.minimax import Minimax
from ...ai.teaching.experiments import Foresight, lines_by_depth, look_ahead
from ...games import Game, Go, Othello, TicTacToe
from .lesson import Lesson

GAMES = (TicTacToe, Othello, Go)
PATIENCE = 3.0  # seconds for one depth
SOLVED = "It sees every game to its end, so it is never wrong here. Now press `x` for a real game."
STUCK = (
    "Each move deeper multiplies the work, and the end is far out of sight. So minimax must stop early and "
    "*guess* who is ahead, by a rule that someone wrote. For Go, nobody could write a good one. "
    "Random games need no such rule."
)


class LessonScreen(Lesson):
    TEXT = (
        "*Minimax* looks at every move, every reply and so on, and assumes that each side picks its best. "
        "If it can see to the end of the game, it plays perfectly. This one skips the lines that cannot "
        "matter (alpha-beta pruning)."
    )
    TRY = f"`Space` looks ever deeper, until a search takes {PATIENCE:g} s. `x` changes the game."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "space", "deepen", "search", tooltip="Search one move deeper each time, for as long as it can"
        ),
        Binding("x", "next_game", "next game", tooltip="Tic-tac-toe, Othello or Go"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game: Game = GAMES[0]()
        self.looks: list[Foresight] = []
        self._lines: list[float] = []

    def on_mount(self) -> None:
        self._survey()

    def _survey(self) -> None:
        game = self.game
        self.work(lambda _: lines_by_depth(game), lambda lines: setattr(self, "_lines", lines))

    def action_next_game(self) -> None:
        self.drop_work()
        self.game = GAMES[(GAMES.index(type(self.game)) + 1) % len(GAMES)]()
        self.looks, self._lines = [], []
        self._survey()
        self.redraw()

    def action_deepen(self) -> None:
        game = self.game

        def deepen(control: Control) -> None:
            minimax, looks = Minimax(game.name), []
            minimax.prepare(game, self.on_compile(control))
            while not looks or (looks[-1].move and not looks[-1].certain):
                looks = [*looks, look_ahead(minimax, game, len(looks) + 1, PATIENCE, control.stopped.is_set)]
                self.tell(control, self._show, looks)

        self.work(deepen)

    def _show(self, looks: list[Foresight]) -> None:
        self.looks, self.message = looks, ("", "plain")

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        look, game, counts = self.look, self.game, self._lines
        size = f": about {_roughly(counts[-1])} possible games, going by a few random ones" if counts else ""
        last = self.looks[-1] if self.looks else None
        moral = "" if not last else SOLVED if last.certain else STUCK if not last.move else ""
        ending = self.with_moral([], moral, width, height)
        lines = [
            look.text((board_name(game), "strong"), size),
            look.text(("moves deep    lines of play      time   best move", "muted")),
        ]
        for each in self.looks[-max(1, height - 2 - len(ending)) :]:
            count = _roughly(counts[min(each.depth, len(counts)) - 1]) if counts else ""
            verdict = (
                ("gave up", "bad")
                if not each.move
                else (f"{each.move}, for certain", "good")
                if each.certain
                else (f"{each.move}, a guess", "plain")
            )
            lines.append(look.text(f"{each.depth:>10} {count:>16} {each.seconds:7.3f} s   ", verdict))
        return [*lines, *ending]


def _roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}" if count < 1e12 else f"10^{math.log10(count):.0f}"
