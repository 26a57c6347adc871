"""The textbook beside the guided search, on the same budget."""

import secrets
from collections.abc import Sequence

from rich.text import Text
from textual.containers import Horizontal

from ...ai.mcts.budget import Control
from ...ai.mcts.snapshot import Snapshot
from ...ai.players.spec import Spec
from ...ai.teaching.experiments import duel
from ...ai.teaching.lab import Lab
from ...games import DEFAULT_GAME, GAMES, Game, create
from ...games.text import plural
from ..drawn import Lines
from ..glass.view import run_keys
from ..keys import bindings, key
from ..panel import SearchPanel
from .lesson import Lesson

ENGINES = ("uct", "guided")
DUEL_GAMES, DUEL_SIMS = 10, 200
TECHNIQUES = {
    "priors": "*priors* (try likely moves first)",
    "widening": "*widening* (open more moves as visits grow)",
    "playouts": "*better playouts* or an evaluation",
    "rave": "*RAVE* (learn from moves played later)",
    "solver": "a *solver* (back up certain results)",
    "transpositions": "*transpositions* (share a position reached twice)",
}


class LessonScreen(Lesson):
    DEFAULT_CSS = """
    LessonScreen #panels { height: 1fr; max-height: 20; }
    LessonScreen SearchPanel { width: 1fr; }
    LessonScreen SearchPanel:first-child { margin-right: 2; }
    LessonScreen #facts { height: 5; }
    """
    TEXT = (
        "The textbook knows no strategy, so on a big board it mostly tries moves that no player would "
        "look at. *Guidance* keeps the four phases, and aims them."
    )
    TRY = f"`3` runs both. `m` has them play {DUEL_GAMES} games. `x` changes the game."
    BINDINGS = bindings(
        run_keys("run", "for each"),
        key("space", "run(100)"),
        key("m", "duel", "match", f"Play {DUEL_GAMES} games, at {DUEL_SIMS} simulations a move each"),
        key("x", "next_game", "next game", "Another game"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.panels = [SearchPanel() for _ in ENGINES]
        self.body[1:] = [Lines(self._fact_lines, id="facts"), Horizontal(*self.panels, id="panels")]
        self._begin(create(DEFAULT_GAME))

    def _begin(self, game: Game) -> None:
        self.game, self.labs = game, [Lab(game, Spec(name)) for name in ENGINES]
        self.rewards: list[float] = []  # guided's
        for panel, name in zip(self.panels, ENGINES, strict=True):
            panel.heading = name
            panel.show(None)

    def action_next_game(self) -> None:
        self.jobs.drop()
        names = list(GAMES)
        self._begin(create(names[(names.index(self.game.name) + 1) % len(names)]))
        self.say("")
        self.redraw()

    def action_run(self, sims: int) -> None:
        for lab, panel in zip(self.labs, self.panels, strict=True):

            def run(control: Control, lab: Lab = lab) -> Snapshot:
                lab.open(control, self.jobs.on_compile(control))
                lab.run(sims, control)
                return lab.snapshot()

            self.jobs.add(run, lambda snapshot, panel=panel: panel.show(snapshot, self.game))

    def action_duel(self) -> None:
        game, labs, rewards = self.game, self.labs, self.rewards

        def play(control: Control) -> None:
            for lab in labs:
                lab.open(control, self.jobs.on_compile(control))
            self.jobs.tell(control, self.say, "Playing…", "accent")
            specs = [Spec(name).with_options(sims=DUEL_SIMS) for name in reversed(ENGINES)]
            for reward in duel(game, specs, DUEL_GAMES, secrets.randbits(30)):
                self.jobs.tell(control, rewards.append, reward)
                if control.stopped.is_set():
                    return

        self.jobs.add(play)

    def status_text(self) -> Text:
        wins, draws, losses = map(self.rewards.count, (1, 0.5, 0))
        score = f"guided won {wins}, drew {draws} and lost {losses}"
        start = f"In {plural(len(self.rewards), 'game')} at {DUEL_SIMS} simulations a move, "
        return self.look.text(start, (score, "key"), ".") if self.rewards else Text()

    def _fact_lines(self, width: int, height: int) -> Sequence[Text]:
        settings = self.labs[-1].settings
        *used, last = (text for name, text in TECHNIQUES.items() if getattr(settings, name))
        return self.look.prose(
            width,
            f"In `{self.game.title}`, guided adds {', '.join(used)}{' and ' * bool(used)}{last}. "
            "It selects by *V*: a move's Q, blended with whatever else it knows.",
        )
