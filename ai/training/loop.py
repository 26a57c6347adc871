"""Rounds of self-play, learning and a match against the best network so far."""

import random
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

import numpy as np

from ...games import create
from ...sgf import write_atomic
from ..matches.match import Match
from ..matches.runner import HEARTBEAT, run_match
from ..matches.standings import Standings
from ..matches.workers import Workers
from ..networks import ALPHAZERO
from ..players.spec import Spec
from .buffer import Buffer
from .folder import Folder, Round, Run, reading
from .learner import Learner, Losses
from .selfplay import PlayedGame, play_games

SELF_PLAY = {"sims": 64, "noise": 0.25, "memory": 64}
MATCH_SIMS = 16
JOB_SECONDS = 2.0  # of self-play, which is all that a kill can cost a worker beyond its game in progress
CHECKPOINT_SECONDS = 20.0

# A round adds a quarter to the positions so far, within these limits.
FEWEST_POSITIONS, MOST_POSITIONS = 1500, 25_000
BATCH_CELLS = 12_000


@dataclass(frozen=True)
class Plan:
    player: Spec | None  # of the games; None for the best network, knowing only the rules
    sims: int | None
    passes: float  # how many times each position is learned from
    match_games: int
    minutes: float
    seed: int
    threads: int  # for learning


class Trainer:
    """Each stage works out from the folder what is left of it, so a killed run goes on where it was."""

    def __init__(self, folder: Folder, run: Run, plan: Plan) -> None:
        self.folder, self.run, self.plan = folder, run, plan
        self.stage, self.done, self.total = "Starting", 0, 0
        self.games = self.positions = 0
        self._cells = 0  # of all those positions
        self._game = create(run.game, **run.options)
        self._buffer = Buffer(run.game)
        self._learner = Learner(self._game, run.blocks, run.channels, plan.seed, plan.threads)
        self.device = str(self._learner.device)
        self._report: Callable[[], None] = lambda: None

    @property
    def losses(self) -> Losses:
        return self._learner.losses

    def train(self, workers: Workers, on_progress: Callable[[], None]) -> None:
        """At least one round, and more until the time is up."""
        deadline, self._report = time.monotonic() + 60 * self.plan.minutes, on_progress
        with self.folder.locked():
            self._resume()
            self._run_rounds(workers, deadline)

    def _run_rounds(self, workers: Workers, deadline: float) -> None:
        play_share = 0.5  # of the last round's time
        while True:
            began = time.monotonic()
            self._play(workers, until=began + play_share * (deadline - began))
            played = time.monotonic()
            self._learn()
            self._judge(workers)
            ended = time.monotonic()
            play_share = max((played - began) / (ended - began), 0.2)
            if deadline - ended < (ended - played) / 2:
                return

    def _resume(self) -> None:
        folder = self.folder
        folder.save(self.run)
        if folder.checkpoint.exists():
            with reading(folder.checkpoint):
                self._learner.restore(folder.checkpoint.read_bytes())
        if not folder.network(0).exists():
            write_atomic(folder.network(0), self._learner.export())
        write_atomic(folder.best, folder.network(self._best_number()).read_bytes())
        for path, records in folder.games():
            with reading(path):
                self._take(records)
            self._show("Reading games", self.games, 0)
        # Games may have been removed.
        self._learner.cells_covered = min(self._learner.cells_covered, self._cells)

    def _play(self, workers: Workers, until: float) -> None:
        before = min(self.run.rounds[-1].positions, self.positions) if self.run.rounds else 0
        wanted = min(max(before // 4, FEWEST_POSITIONS), MOST_POSITIONS)
        spec, chance = self._player(), random.Random(f"{self.plan.seed} {self.games}")
        running: set[Future[list[PlayedGame]]] = set()
        while True:
            new = self.positions - before
            while len(running) < workers.size and new < wanted and (not new or time.monotonic() < until):
                running.add(
                    workers.executor.submit(play_games, self._game, spec, chance.getrandbits(63), JOB_SECONDS)
                )
            if not running:
                return
            self._show("Self-play", min(new, wanted), wanted)
            finished, running = wait(running, HEARTBEAT, FIRST_COMPLETED)
            for job in finished:
                self.folder.save_games(job.result(), self.games)
                self._take(job.result())

    def _learn(self) -> None:
        learner, saved = self._learner, time.monotonic()
        # Earlier rounds keep the passes that they had, whatever the plan is now.
        first, wanted = learner.cells, self.plan.passes * (self._cells - learner.cells_covered)
        batches = self._buffer.batches(BATCH_CELLS, np.random.default_rng([self.plan.seed, first]))
        covered = learner.cells_covered
        while learner.cells - first < wanted:
            learner.step(next(batches))
            learner.cells_covered = min(
                covered + int((learner.cells - first) / self.plan.passes), self._cells
            )
            self._show("Learning", learner.cells - first, int(wanted))
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                write_atomic(self.folder.checkpoint, learner.checkpoint())
                saved = time.monotonic()
        write_atomic(self.folder.checkpoint, learner.checkpoint())

    def _judge(self, workers: Workers) -> None:
        """The new network becomes the best unless it loses the match. Learning goes on from it either way."""
        run, number = self.run, len(self.run.rounds) + 1
        content = self._learner.export()
        write_atomic(self.folder.network(number), content)
        players = tuple(
            self._alone(each, sims=MATCH_SIMS, memory=8) for each in (number, self._best_number())
        )
        standings = Standings(
            Match(run.game, run.options, players, self.plan.match_games, self.plan.seed + number)
        )
        run_match(
            standings,
            workers.executor,
            workers.ahead,
            on_progress=lambda: self._show("Match", standings.games, self.plan.match_games),
        )
        score, (policy_loss, value_loss, _) = standings.rows[0].score or 0, self.losses
        elo = (run.best.elo if run.best else 0) + standings.ratings()[0].elo
        if promoted := score >= 0.5:
            write_atomic(self.folder.best, content)
        so_far = (self.games, self.positions, policy_loss, value_loss)
        run.rounds.append(Round(number, *so_far, score, standings.games, elo, promoted))
        self.folder.save(run)
        self._report()

    def _take(self, records: list[PlayedGame]) -> None:
        for record in records:
            self._cells += self._buffer.add(record)
            self.games, self.positions = self.games + 1, self.positions + len(record["turns"])

    def _player(self) -> Spec:
        spec = self.plan.player or self._alone(self._best_number())
        usual = {name: value for name, value in SELF_PLAY.items() if spec.takes(name)}
        if spec.takes("net"):
            usual["net"] = self.folder.network(self._best_number()).resolve()
        given = spec.anywhere().options | ({"sims": self.plan.sims} if self.plan.sims else {})
        return spec.with_options(**usual | given | {"threads": 1})

    def _alone(self, number: int, **options: int) -> Spec:
        return Spec("puct").with_options(**ALPHAZERO, net=self.folder.network(number).resolve(), **options)

    def _best_number(self) -> int:
        return self.run.best.number if self.run.best else 0

    def _show(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done, self.total = stage, done, total
        self._report()
