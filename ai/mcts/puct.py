"""The search with a network: it walks to several leaves, and has them evaluated together."""

import dataclasses
import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ...games import Game, reward_for
from ...games.native import compiled
from .adapters import GameAdapter, PythonGame
from .evaluators import ALL_SYMMETRIES, Cache, Evaluation, Evaluator
from .guided import Guide
from .search import Search, Worker
from .settings import MEBIBYTE, Settings
from .slot import Slot
from .tree import ROOT, Tree
from .uct import BACK_UP, EXPAND, SELECT, SIMULATE

CACHE_SHARE = 0.05  # of the memory limit
NOISE_SPREAD = 10.0  # about how many moves root noise falls on

Leaf = tuple[Worker, Hashable]  # with its encoding for the evaluator


@compiled
def _lift_virtual_loss(tree: Tree, slot: Slot) -> None:
    for depth in range(slot.depth):
        tree.visits[tree.nodes[slot.path[depth].node].first + slot.path[depth].offset] -= 1


class BatchedSearch(Search):
    """Evaluated leaves wait in their slots until a `run` has room for them, so slicing changes no batch."""

    def __init__(
        self,
        game: Game | PythonGame,
        settings: Settings,
        new_guide: Callable[[], Guide | None],
        evaluator: Evaluator,
        head_start: Callable[[GameAdapter], float] = lambda root: 1.0,
    ) -> None:
        """`head_start` says how many times better Black's odds are at a root than the evaluator has them."""
        self._evaluator, self._head_start = evaluator, head_start
        self._cache = _new_cache(settings)
        self._evaluated: deque[Worker] = deque()
        self._wanted = 0  # simulations still to back up
        self._turn = threading.Lock()
        super().__init__(game, settings, new_guide)

    def forget(self) -> None:
        super().forget()
        self._cache = _new_cache(self.settings)

    def run_phase(self, phase: int) -> Slot:
        worker = self.workers[0]
        self._evaluated.clear()
        if phase == SIMULATE:
            self._evaluate([(worker, self._encode(worker))])
            return worker.slot
        slot = super().run_phase(phase)
        if phase == EXPAND and slot.wants_priors:
            self._expand_with_priors(worker, self._encode(worker))
        return slot

    def _empty_twin(self, settings: Settings) -> Search:
        settings = dataclasses.replace(settings, batch=1)
        return BatchedSearch(self.adapter.game, settings, self._new_guide, self._evaluator, self._head_start)

    def _open_root(self) -> None:
        self.tree.shared = False  # only `_gather` counts virtual loss
        self._evaluated.clear()
        self._odds = self._head_start(self.adapter)
        encoding = self._evaluator.encode(self.adapter, self.adapter.position, list)
        _inform(self.workers[0].slot, self._evaluator.evaluate([encoding], ALL_SYMMETRIES, 0)[0])
        super()._open_root()
        root, share = self.tree.nodes[ROOT], self.settings.noise
        if share and root.count:
            noise = np.random.default_rng(self.seed).dirichlet([NOISE_SPREAD / root.count] * root.count)
            for edge, amount in enumerate(noise, root.first):
                self.tree.prior[edge] += share * (amount - self.tree.prior[edge])

    def _make_room(self) -> None:
        if not self._evaluated:  # pruning would move their paths
            super()._make_room()

    def _simulate(self, sims: int) -> None:
        self._wanted, threads = sims, self.settings.threads
        self._back_up_evaluated()
        self._on_threads(self._run_batches, [self.workers[first::threads] for first in range(threads)])

    def _run_batches(self, workers: list[Worker]) -> None:
        """Threads take turns in the tree, which is mostly Python, and run the network side by side."""
        while self._wanted and not (self.finished or self.tree.full):
            walked: list[Worker] = []
            try:
                with self._turn:
                    leaves = self._gather(workers, walked)
                self._evaluate(leaves)
            finally:
                with self._turn:
                    for worker in walked:
                        self.adapter.runnable(_lift_virtual_loss)(self.tree, worker.slot)
            with self._turn:
                self._evaluated.extend(worker for worker, _ in leaves)
                self._back_up_evaluated()

    def _back_up_evaluated(self) -> None:
        while self._wanted and self._evaluated and not self.finished:
            self._work(self._evaluated.popleft(), BACK_UP)
            self._wanted -= 1

    def _gather(self, workers: list[Worker], walked: list[Worker]) -> list[Leaf]:
        """Walk to a leaf in each slot. Virtual loss keeps them apart; if two meet even so, the batch ends."""
        leaves: list[Leaf] = []
        self.tree.shared = True
        try:
            for worker in workers:
                worker.slot.depth = 0
                walked.append(worker)
                self._work(worker, SELECT, EXPAND)
                encoding = self._encode(worker)
                if worker.slot.wants_priors:
                    if any(encoding == earlier for _, earlier in leaves):
                        break
                    self._expand_with_priors(worker, encoding)
                    encoding = self._encode(worker)
                leaves.append((worker, encoding))
        finally:
            self.tree.shared = False
        return leaves

    def _expand_with_priors(self, worker: Worker, encoding: Hashable) -> None:
        """A leaf gets children on a later visit than its first, so its priors are nearly always cached."""
        if (evaluation := self._cache.get(encoding)) is None:
            evaluation = self._answer([encoding], worker)[0]
            self._cache.put(encoding, evaluation)
        _inform(worker.slot, evaluation)
        self._work(worker, EXPAND, EXPAND)

    def _evaluate(self, leaves: list[Leaf]) -> None:
        """Give each slot its reward: λ of the playout's, and the rest the network's."""
        evaluations = {encoding: self._cache.get(encoding) for _, encoding in leaves}
        for worker, _ in leaves:
            self._work(worker, SIMULATE, SIMULATE)
        if unknown := [each for worker, each in leaves if worker.slot.open_ended and not evaluations[each]]:
            for encoding, evaluation in zip(unknown, self._answer(unknown, leaves[0][0]), strict=True):
                evaluations[encoding] = evaluation
                self._cache.put(encoding, evaluation)
        for (slot, *_), encoding in leaves:
            if slot.open_ended and (evaluation := evaluations[encoding]):
                self._mix(slot, reward_for(slot.leaf_mover, evaluation.value))

    def _mix(self, slot: Slot, value: float) -> None:
        share = self.settings.lambda_
        slot.value = self._odds * value / (1 + (self._odds - 1) * value)
        slot.playout_reward = slot.reward - slot.bias
        slot.reward = value + share * (slot.reward - value)
        slot.bias = (1 - share) * (value - slot.value) + share * slot.bias

    def _answer(self, encodings: list[Hashable], worker: Worker) -> list[Evaluation]:
        return self._evaluator.evaluate(encodings, self.settings.symmetries, worker.slot.random.bits())

    def _encode(self, worker: Worker) -> Hashable:
        return self._evaluator.encode(self.adapter, worker.position, worker.slot.line)


def _inform(slot: Any, evaluation: Evaluation) -> None:
    np.frombuffer(slot.logits, np.float32)[evaluation.codes] = evaluation.logits
    slot.has_priors = True


def _new_cache(settings: Settings) -> Cache:
    return Cache(int(settings.memory * MEBIBYTE * CACHE_SHARE))
