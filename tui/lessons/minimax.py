"""Why looking at every move falls short."""

from collections.abc import Sequence

from rich.text import Text

from ...ai.mcts.budget import Control
from ...ai.players.baselines.minimax import Minimax
from ...ai.teaching.experiments import Count, Foresight, look_ahead, possible_games
from ...games import Game, Go, Othello, TicTacToe
from ..keys import bindings, key
from .lesson import Lesson

GAMES = (TicTacToe, Othello, Go)
PATIENCE = 3.0  # seconds for one depth
SOLVED = "It follows every line that matters to its end, so it is never wrong here. `x` has a bigger game."
STUCK = (
    "Each move deeper multiplies the work, and the end is far out of sight. So minimax must stop early and "
    "*guess* who is ahead, by a rule that someone wrote. For Go, a good one was never found. "
    "Random games need no such rule."
)


class LessonScreen(Lesson):
    TEXT = (
        "*Minimax* looks at every move, every reply and so on, and assumes that each side picks its best. "
        "If it can see to the end of the game, it plays perfectly. This one skips the lines that cannot "
        "matter (alpha-beta pruning)."
    )
    TRY = f"`Space` looks ever deeper, until a search takes {PATIENCE:g} s. `x` changes the game."
    BINDINGS = bindings(
        key("space", "deepen", "search", "Search one move deeper each time, for as long as it can"),
        key("x", "next_game", "next game", "Tic-tac-toe, Othello or Go"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.game: Game = GAMES[0]()
        self.looks: list[Foresight] = []
        self._games: Count | None = None

    def on_mount(self) -> None:
        self._survey()

    def _survey(self) -> None:
        game = self.game

        def count(control: Control) -> Count:
            return possible_games(self._minimax(game, control), game)

        self.jobs.add(count, lambda games: setattr(self, "_games", games))

    def _minimax(self, game: Game, control: Control) -> Minimax:
        minimax = Minimax(game.name)
        minimax.prepare(game, self.jobs.on_compile(control))
        return minimax

    def action_next_game(self) -> None:
        self.jobs.drop()
        self.game = GAMES[(GAMES.index(type(self.game)) + 1) % len(GAMES)]()
        self.looks, self._games = [], None
        self._survey()
        self.redraw()

    def action_deepen(self) -> None:
        game = self.game

        def deepen(control: Control) -> None:
            minimax, looks = self._minimax(game, control), []
            while not looks or (looks[-1].move and not looks[-1].certain):
                looks = [*looks, look_ahead(minimax, game, len(looks) + 1, PATIENCE, control.stopped.is_set)]
                self.jobs.tell(control, setattr, self, "looks", looks)

        self.jobs.add(deepen)

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        look, game = self.look, self.game
        last = self.looks[-1] if self.looks else None
        moral = "" if not last else SOLVED if last.certain else STUCK if not last.move else ""
        ending = self.with_moral([], moral, width, height)
        lines = [
            look.text((game.full_title, "strong"), _size(self._games)),
            look.text(("moves deep      lines of play  positions searched      time   best move", "muted")),
        ]
        for each in self.looks[-max(1, height - 2 - len(ending)) :]:
            verdict = (f"{each.move}, for certain", "good") if each.certain else f"{each.move}, a guess"
            verdict = verdict if each.move else ("gave up", "bad")
            counts = f"{each.depth:>10} {_lines(each.lines):>18} {each.nodes:>19,}"
            lines.append(look.text(f"{counts} {each.seconds:7.3f} s   ", verdict))
        return [*lines, *ending]


def _size(games: Count | None) -> str:
    if games is None:
        return ""
    if games.exact:
        return f": exactly {games.number:,} possible games"
    return f": over 10^{len(str(games.number)) - 1} possible games, as estimated from random ones"


def _lines(lines: Count) -> str:
    """An estimate is good for one digit."""
    if lines.exact:
        return f"{lines.number:,}"
    digit, power = map(int, f"{lines.number:.0e}".split("e"))
    return f"about {digit * 10**power:,}" if power < 9 else f"about {digit}×10^{power}"
