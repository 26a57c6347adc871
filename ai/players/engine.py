"""The tree search as a player, which also knows when to pass and when to resign."""

import dataclasses
import random
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import PASS, Game
from ..mcts.budget import Control, spend
from ..mcts.settings import Settings
from ..mcts.snapshot import Snapshot
from .player import RESIGN, Decision, Player, TimeLeft
from .presets import create_search, settings_for
from .spec import Spec
from .time_control import seconds_for_move

if TYPE_CHECKING:
    from ..mcts.search import Search

# Settings that a tree can change to in mid-search. Any other change starts a new tree with the next move.
LIVE = {"c": 0.0, "whim": 0.0, "sims": None, "time": None, "seed": None, "resign": False, "ponder": False}

# A pointless-looking move is still played if the search rates it this much above every other.
NEEDED_AFTER_ALL = 0.15

HOPELESS = 0.04
HOPELESS_MOVES = 3  # in a row, before resigning
ENOUGH_VISITS = 300


class Engine(Player):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._search: Search | None = None
        self._built_for: Any = None
        self._current_settings: Callable[[], Settings] | None = None
        self._seed = secrets.randbits(32)
        self._hopeless_moves = 0

    def settings(self, game: Game) -> Settings:
        return settings_for(self.spec, game)

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        from .warmup import warm_up

        warm_up(game, self.settings(game), on_compile)

    def new_game(self, seed: int) -> None:
        self._seed, self._hopeless_moves = seed, 0
        if self._search:
            self._search.forget()

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        snapshot = self._think(game, control, seconds=clock and seconds_for_move(game, clock))
        self._hopeless_moves = self._hopeless_moves + 1 if is_hopeless(game, snapshot) else 0
        if self._hopeless_moves >= HOPELESS_MOVES and self.settings(game).resign:
            return Decision(RESIGN, snapshot)
        return Decision(snapshot.move, snapshot)

    def analyze(self, game: Game, control: Control | None = None, unlimited: bool = False) -> Snapshot:
        """Search without resigning. If unlimited, it ends only when it is stopped or has a proof."""
        return self._think(game, control, unlimited)

    def ponder(self, game: Game, control: Control) -> None:
        if self.settings(game).ponder and not game.is_over():
            self._think(game, control, unlimited=True)

    def retune(self, spec: Spec) -> None:
        super().retune(spec)
        search, current = self._search, self._current_settings
        if search and current:
            settings = current()
            search.tune(
                dataclasses.replace(search.settings, **{name: getattr(settings, name) for name in LIVE})
            )

    def copy_of_tree(self, game: Game) -> "Search | None":
        """The tree that it has for this position, if it still has one. Any thread may call this."""
        search = self._search
        twin = search.copy() if search and getattr(search.adapter.game, "steps", None) == game.steps else None
        # It may have moved on meanwhile.
        return twin if twin and getattr(twin.adapter.game, "steps", None) == game.steps else None

    def close(self) -> None:
        self._search = None

    def _think(
        self, game: Game, control: Control | None, unlimited: bool = False, seconds: float | None = None
    ) -> Snapshot:
        self._current_settings = partial(self._budgeted, game, unlimited, seconds)
        search, spent = self._search_at(game, self._current_settings())
        snapshot = spend(search, control or Control(), spent)
        if snapshot.move is None or (move := considerate_move(game, snapshot)) == snapshot.move:
            return snapshot
        return dataclasses.replace(snapshot, move=move)

    def _budgeted(self, game: Game, unlimited: bool, seconds: float | None) -> Settings:
        settings = self.settings(game)
        if unlimited:
            return dataclasses.replace(settings, sims=None, time=None)
        if seconds:
            return dataclasses.replace(settings, time=min(seconds, settings.time or seconds))
        return settings

    def _search_at(self, game: Game, settings: Settings) -> tuple["Search", float]:
        """The search, set to this position, and the seconds of the budget that took."""
        # Each move has its own seed, so a game that is taken back or resumed goes on as it would have.
        game_seed = self._seed if settings.seed is None else settings.seed
        seed = random.Random(f"{game_seed} {len(game.history)}").getrandbits(63)
        purpose = (type(game), game.options, dataclasses.replace(settings, **LIVE))
        if self._search is None or purpose != self._built_for:
            self._search = None  # free the old tree first
            search = create_search(game, dataclasses.replace(settings, seed=seed))
            self._search, self._built_for = search, purpose
            return search, 0.0  # this may have compiled, which is no part of a budget
        began = time.perf_counter()
        self._search.tune(settings)
        self._search.move_to(game, seed)
        return self._search, time.perf_counter() - began


def considerate_move(game: Game, snapshot: Snapshot) -> str:
    """The search's favourite move, unless that is pointless and another will do, such as a pass."""
    pointless, best = game.pointless_moves(snapshot.move), snapshot.best
    if best is None or best.move not in pointless or best.proof:
        return snapshot.move
    others = [child for child in snapshot.children if child.move not in pointless]
    if not others:
        return best.move
    if best.move == PASS or [child.move for child in others] == [PASS] or game.throws_away(best.move):
        return others[0].move
    floor = best.merit - NEEDED_AFTER_ALL
    return next((child.move for child in others if child.q is None or child.merit >= floor), best.move)


def is_hopeless(game: Game, snapshot: Snapshot) -> bool:
    """Early on, and more so in a handicap game, the opponent still has every chance to go wrong."""
    played_enough = len(game.history) >= max(20, game.width * game.height * (0.6 if game.handicap else 0.35))
    best, chances = snapshot.best, snapshot.chances
    if best is None or chances is None or not played_enough:
        return False
    if best.proof:
        return best.proof.outcome == "loss" and (best.proof.plies or 99) > 6  # a near end is played out
    return chances < HOPELESS and snapshot.root_visits >= ENOUGH_VISITS


class Speed(NamedTuple):
    game: str
    size: tuple[int, int]
    engine: str
    threads: int
    sims: int
    seconds: float
    cpu_seconds: float  # of all threads, from asking for the search to having its answer
    sims_per_second: float


def measure(game: Game, spec: Spec) -> Speed:
    """Time one search. Compiling is not counted."""
    engine = Engine(spec)
    engine.prepare(game)
    began = time.process_time()
    found = engine.analyze(game)
    cpu_seconds, threads = time.process_time() - began, engine.settings(game).threads
    size = (game.width, game.height)
    return Speed(game.name, size, spec.name, threads, found.sims, found.seconds, cpu_seconds, found.rate)
