"""The search with a network: it walks to several leaves, and has them evaluated together."""

import dataclasses
import math
import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ...games import Game
from ...games.position import lead_for
from .adapters import GameAdapter, PythonGame
from .evaluators import ALL_SYMMETRIES, Cache, Evaluation, Evaluator
from .puct import PuctSimulation, lift_virtual_loss
from .search import NewGuide, Search
from .settings import MEBIBYTE, Settings
from .tree import ROOT
from .uct import BACK_UP, EXPAND, SELECT, SIMULATE

CACHE_SHARE = 0.05  # of the memory limit
NOISY_MOVES = 10.0  # about how many moves root noise falls on
LEAD_SCALE = 0.75  # times the board's side; see `PuctSimulation.play_for_lead`

Leaf = tuple[PuctSimulation, Hashable]  # with its position, encoded for the evaluator


class BatchedSearch(Search):
    """Evaluated leaves wait until a `run` has room for them, so slicing changes no batch."""

    simulations: list[PuctSimulation]  # pyright: ignore[reportIncompatibleVariableOverride]

    def __init__(
        self,
        game: Game | PythonGame,
        settings: Settings,
        new_guide: NewGuide,
        evaluator: Evaluator,
        head_start: Callable[[GameAdapter], float] = lambda root: 1.0,
    ) -> None:
        """`head_start` says how many times better Black's odds are at a root than the evaluator has them."""
        self._evaluator, self._head_start = evaluator, head_start
        self._cache = _new_cache(settings)
        self._evaluated: deque[PuctSimulation] = deque()
        self._wanted = 0  # simulations still to back up
        self._turn = threading.Lock()
        self._expected_lead = 0.0  # Black's; the tree's rewards are measured from it
        self._lead_scale = LEAD_SCALE * math.sqrt(game.width * game.height) if isinstance(game, Game) else 1.0
        super().__init__(game, settings, new_guide)

    def forget(self) -> None:
        super().forget()
        self._cache = _new_cache(self.settings)

    def run_phase(self, phase: int) -> PuctSimulation:
        simulation = self.simulations[0]
        self._evaluated.clear()
        if phase == SIMULATE:
            self._evaluate([(simulation, self._encode(simulation))])
        else:
            super().run_phase(phase)
        if phase == EXPAND and simulation.wants_priors:
            self._expand_with_priors(simulation, self._encode(simulation))
        return simulation

    def _empty_twin(self, settings: Settings) -> Search:
        settings = dataclasses.replace(settings, batch=1)
        twin = BatchedSearch(self.adapter.game, settings, self._new_guide, self._evaluator, self._head_start)
        twin._expected_lead = self._expected_lead
        return twin

    def _open_root(self) -> None:
        self._evaluated.clear()
        self._odds = self._head_start(self.adapter)
        encoding = self._evaluator.encode(self.adapter, self.simulations[0].root, list)
        # A network that gives the lead is too slow for eight looks at each root.
        symmetries = self.settings.symmetries if self._evaluator.gives_lead else ALL_SYMMETRIES
        evaluation = self._evaluator.evaluate([encoding], symmetries, 0)[0]
        if evaluation.lead is not None:
            self._expect(lead_for(self.adapter.position.to_move, evaluation.lead))
        _inform(self.simulations[0], evaluation)
        super()._open_root()
        root, share = self.tree.nodes[ROOT], self.settings.noise
        if share and root.count:
            noise = np.random.default_rng(self.seed).dirichlet([NOISY_MOVES / root.count] * root.count)
            priors = self.simulations[0].tree.prior
            for edge, amount in enumerate(noise, root.first):
                priors[edge] += share * (amount - priors[edge])

    def _expect(self, lead: float) -> None:
        """A kept tree's rewards hold only for the lead that it expected, so the two change together."""
        if abs(lead - self._expected_lead) > self._lead_scale / 2:
            self._clear()
        if self.tree.nodes[ROOT].count == 0:
            self._expected_lead = lead
        for simulation in self.simulations:
            simulation.gives_lead = True

    def _make_room(self) -> None:
        if not self._evaluated:  # pruning would move their paths
            super()._make_room()

    def _simulate(self, sims: int) -> None:
        self._wanted, threads = sims, self.settings.threads
        self._back_up_evaluated()
        self._on_threads(self._run_batches, [self.simulations[first::threads] for first in range(threads)])

    def _run_batches(self, simulations: list[PuctSimulation]) -> None:
        """Threads take turns in the tree, which is mostly Python, and run the network side by side."""
        while self._wanted and not (self.finished or self.tree.full):
            walked: list[PuctSimulation] = []
            try:
                with self._turn:
                    leaves = self._gather(simulations, walked)
                self._evaluate(leaves)
            finally:
                with self._turn:
                    for simulation in walked:
                        self.adapter.runnable(lift_virtual_loss)(simulation)
            with self._turn:
                self._evaluated.extend(simulation for simulation, _ in leaves)
                self._back_up_evaluated()

    def _back_up_evaluated(self) -> None:
        while self._wanted and self._evaluated and not self.finished:
            self._perform(self._evaluated.popleft(), BACK_UP)
            self._wanted -= 1

    def _gather(self, simulations: list[PuctSimulation], walked: list[PuctSimulation]) -> list[Leaf]:
        """Take each to a leaf. Virtual loss keeps them apart; if two meet even so, the batch ends."""
        leaves: list[Leaf] = []
        self.tree.shared = True
        try:
            for simulation in simulations:
                simulation.depth = 0
                walked.append(simulation)
                self._perform(simulation, SELECT)
                self._perform(simulation, EXPAND)
                encoding = self._encode(simulation)
                if simulation.wants_priors:
                    if any(encoding == earlier for _, earlier in leaves):
                        break
                    self._expand_with_priors(simulation, encoding)
                    encoding = self._encode(simulation)
                leaves.append((simulation, encoding))
        finally:
            self.tree.shared = False
        return leaves

    def _expand_with_priors(self, simulation: PuctSimulation, encoding: Hashable) -> None:
        """A leaf gets children on a later visit than its first, so its priors are nearly always cached."""
        if (evaluation := self._cache.get(encoding)) is None:
            evaluation = self._ask([encoding], simulation)[0]
            self._cache.put(encoding, evaluation)
        _inform(simulation, evaluation)
        self._perform(simulation, EXPAND)

    def _evaluate(self, leaves: list[Leaf]) -> None:
        """The simulate phase, with one call to the network for all the leaves that are not in the cache."""
        evaluations = {encoding: self._cache.get(encoding) for _, encoding in leaves}
        for simulation, _ in leaves:
            self._perform(simulation, SIMULATE)
        asking = [(each, encoding) for each, encoding in leaves if each.wants_value or each.gives_lead]
        unknown = [encoding for _, encoding in asking if not evaluations[encoding]]
        if unknown:
            for encoding, evaluation in zip(unknown, self._ask(unknown, leaves[0][0]), strict=True):
                evaluations[encoding] = evaluation
                self._cache.put(encoding, evaluation)
        for simulation, encoding in asking:
            evaluation = evaluations[encoding]
            assert evaluation
            if simulation.wants_value:
                simulation.mix_in(evaluation.value, self._odds)
            if evaluation.lead is not None:
                simulation.lead = lead_for(simulation.leaf_mover, evaluation.lead)
                simulation.play_for_lead(self._expected_lead, self._lead_scale)

    def _ask(self, encodings: list[Hashable], simulation: PuctSimulation) -> list[Evaluation]:
        return self._evaluator.evaluate(encodings, self.settings.symmetries, simulation.random.bits())

    def _encode(self, simulation: PuctSimulation) -> Hashable:
        return self._evaluator.encode(self.adapter, simulation.position, simulation.line)


def _inform(simulation: Any, evaluation: Evaluation) -> None:
    np.frombuffer(simulation.logits, np.float32)[evaluation.codes] = evaluation.logits
    simulation.has_priors = True


def _new_cache(settings: Settings) -> Cache:
    return Cache(int(settings.memory * MEBIBYTE * CACHE_SHARE))
