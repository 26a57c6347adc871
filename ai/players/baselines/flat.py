"""Flat Monte Carlo: each move gets an equal share of random playouts, and the best mean is played."""

import dataclasses
from collections.abc import Callable
from typing import Annotated, Any

from ....games import PASS, Game
from ....games.native import F64, I64, Array, Random, Struct, compiled, struct
from ....games.position import MAX_MOVES, Moves
from ...mcts.budget import spend
from ...mcts.settings import DEFAULT_SIMS, Settings
from ...mcts.snapshot import Child, Snapshot
from ..engine import considerate_move
from ..player import Control, Decision, TimeLeft
from ..time_control import seconds_for_move
from .uniform import Baseline


@struct
class Totals(Struct):
    sims: I64  # the moves take turns, so this gives each one's visits
    moves: Moves
    rewards: Annotated[Array[F64], MAX_MOVES]  # for the player to move
    random: Random
    scratch: Moves


@compiled
def _simulate(totals: Totals, root: Any, position: Any, count: int) -> None:
    for _ in range(count):
        index = totals.sims % totals.moves.count
        position.copy_from(root)
        position.play(totals.moves.codes[index])
        black_reward = position.playout(totals.random, totals.scratch, None)
        totals.rewards[index] += 1 - black_reward if root.to_move else black_reward
        totals.sims += 1


class FlatSearch:
    """The playouts for one position."""

    finished = False  # it proves nothing, so only its budget ends it

    def __init__(self, game: Game, moves: list[str], settings: Settings) -> None:
        self.settings = settings
        self._game, self._moves = game, moves
        self._totals, self._position = Totals(), type(game.position)()
        self._totals.random.seed(settings.seed or 0)
        for move in moves:
            self._totals.moves.add(game.encode(move))
        self.run(0)  # any compiling is done before the budget starts

    @property
    def sims(self) -> int:
        return self._totals.sims

    def run(self, sims: int) -> None:
        _simulate(self._totals, self._game.position, self._position, sims)

    def snapshot(self, seconds: float = 0.0, done: bool = True) -> Snapshot:
        """The children come best first, as their visits are all but equal."""
        rounds, ahead = divmod(self.sims, len(self._moves))
        children = []
        for index, move in enumerate(self._moves):
            visits = rounds + (index < ahead)
            q = self._totals.rewards[index] / visits if visits else None
            children.append(Child(move, visits, q, q, 0.0 if visits else None, q, None, None, (move,)))
        children.sort(key=lambda child: (child.q is None, -(child.q or 0)))
        return Snapshot(
            game=self._game.name,
            engine="flat",
            formula="Q, from equal shares of the playouts",
            to_move=self._game.to_move,
            move=children[0].move,
            children=tuple(children),
            root_visits=self.sims,
            sims=self.sims,
            seconds=seconds,
            c=0.0,
            budget_sims=self.settings.sims,
            budget_seconds=self.settings.time,
            done=done,
        )


class Flat(Baseline):
    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        position = type(game.position)
        if on_compile and not _simulate.is_ready(Totals, position, position, int):
            on_compile()
        FlatSearch(game, [PASS], Settings())
        game.prepare()

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        options, chance = self.spec.options, self._chance(game)
        limits = [limit for limit in (options.get("time"), clock and seconds_for_move(game, clock)) if limit]
        sims = options.get("sims", None if "time" in options else DEFAULT_SIMS)
        settings = Settings("flat", sims, min(limits, default=None), seed=chance.getrandbits(63))
        moves = game.sensible_moves()
        chance.shuffle(moves)  # a small budget tries only the first few, and the first of equals is played
        snapshot = spend(FlatSearch(game, moves, settings), control or Control())
        snapshot = dataclasses.replace(snapshot, move=considerate_move(game, snapshot))
        return Decision(snapshot.move, snapshot)
