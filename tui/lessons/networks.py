"""A network's raw policy beside the policy that the search makes of it."""

import secrets
from collections.abc import Sequence

from rich.text import Text
from textual.containers import Horizontal

from ...ai.mcts.budget import Control
from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...ai.players.spec import Spec
from ...ai.teaching.experiments import network_opening
from ...ai.teaching.heat import HeatMap, heat_maps
from ...ai.teaching.lab import Lab
from ...games import Game, create
from ...games.text import plural
from ..board import Board
from ..drawn import Lines
from ..glass.heat import compared, is_cramped, paint_heat
from ..glass.stage import stage_size
from ..glass.view import run_keys
from ..keys import bindings, key
from .lesson import Lesson

GAME_NAMES = ("go", "othello", "tictactoe")  # whose boards fit side by side
SPEC = Spec("puct").with_options(lambda_=0, trust=0)  # the network alone gives the priors and the values
TABLE_WIDTH = 27  # at the least
MORAL = (
    "The search starts from the policy, and tests it by looking ahead. *Self-play* then trains the policy "
    "to match the visits and the value to match the result, for a better search next time. That is AlphaZero."
)


class LessonScreen(Lesson):
    DEFAULT_CSS = """
    LessonScreen #captions { height: 1; }
    LessonScreen Board { margin-right: 1; }
    LessonScreen #table { width: 1fr; }
    LessonScreen #moral { height: 1fr; }
    """
    TEXT = (
        "A *network* looks at a position once, and gives a *policy* (how likely each move is to be best) "
        "and a *value* (who will win). A search called PUCT uses them as priors and in place of playouts."
    )
    TRY = "`2` runs 100 simulations, and `3` 1,000. `r` sets another position."
    BINDINGS = bindings(
        run_keys("run", "simulations"),
        key("space", "run(100)"),
        key("r", "set_up(0)", "next position", "Another position"),
        key("x", "set_up(1)", "next game", "Another game"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.game = create(GAME_NAMES[0])
        self.boards = [Board(self.game, cursor=False) for _ in range(2)]
        self.maps: Sequence[HeatMap] = ()  # the policy, then the visits
        self.sims = 0
        self.move: str | None = None  # the search's choice; a proof can put it before the most visited
        self._lab: Lab | None = None  # of the job's thread
        self._pair = Horizontal(*self.boards, Lines(self._table_lines, id="table"))
        self._across = 0
        captions, moral = Lines(self._caption_line, id="captions"), Lines(self._moral_lines, id="moral")
        self.body[1:] = [captions, self._pair, moral]

    def on_mount(self) -> None:
        self.action_set_up(0)

    def arrange_exercise(self, width: int, height: int) -> None:
        self._across, down = stage_size(self.game, self.look, (width - TABLE_WIDTH) // 2 - 1, height - 4)
        self._pair.styles.height = min(max(down, 9), height - 1)
        for board in self.boards:
            board.styles.width, board.styles.height = self._across, min(down, height - 1)
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        for board, heat in zip(self.boards, self.maps, strict=False):
            paint_heat(board, self.game, heat)
        super().redraw()

    def action_set_up(self, games_on: int) -> None:
        start = create(GAME_NAMES[(GAME_NAMES.index(self.game.name) + games_on) % len(GAME_NAMES)])

        def set_up(control: Control) -> None:
            Engine(SPEC).prepare(start, self.jobs.on_compile(control))
            self._lab = Lab(network_opening(start, secrets.randbits(32)), SPEC)

        self.jobs.add(set_up)
        self.action_run(0)

    def action_run(self, sims: int) -> None:
        def run(control: Control) -> tuple[Game, Snapshot, Sequence[HeatMap]] | None:
            if not (lab := self._lab) or not isinstance(lab.game, Game):
                return None
            lab.open(control)
            lab.run(sims, control)
            root = lab.snapshot()
            visits, policy, *_ = heat_maps(lab.game, root, lab.policy())
            return lab.game, root, (policy, visits)

        self.jobs.add(run, self._show)

    def _show(self, found: tuple[Game, Snapshot, Sequence[HeatMap]] | None) -> None:
        if found:
            self.game, root, self.maps = found
            self.sims, self.move = root.root_visits, root.move
            self.arrange_body()

    def _caption_line(self, width: int, height: int) -> Sequence[Text]:
        captions = ("Policy, no search", f"Visits, of {self.sims:,}")
        key = "9 is the most" if self.maps and is_cramped(self.boards[0], self.game) else "Percentages"
        centred = "".join(each.center(self._across + 1) for each in captions)
        return [self.look.text((centred, "strong"), (key, "muted"))]

    def _table_lines(self, width: int, height: int) -> Sequence[Text]:
        if not self.maps:
            return []
        return compared(self.look, self.maps[0], self.maps[1], min(width, 50), min(height, 10))

    def _moral_lines(self, width: int, height: int) -> Sequence[Text]:
        lines = self.look.prose(width, MORAL) if self.sims else []
        return [Text()] * (len(lines) < height) + lines

    def status_text(self) -> Text:
        if not self.maps:
            return Text()
        turn = f"{self.game.sides[self.game.to_move]} to move. "
        if not self.maps[1].values:
            return self.look.text((turn, "muted"))
        policy = self.maps[0].values
        first = max(policy, key=policy.__getitem__)
        verdict = f"agrees with {first}" if first == self.move else f"prefers {self.move} to {first}"
        return self.look.text(
            (turn, "muted"), f"After {plural(self.sims, 'simulation')}, the search ", (verdict, "key"), "."
        )
