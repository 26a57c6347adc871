"""Two other ways to use several threads, to compare with the shared tree.

Chaslot, Winands and van den Herik compare all three in "Parallel Monte-Carlo Tree Search" (2008).
"""

import dataclasses
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call
from typing import Any

from ...games import Game
from ...games.native.bits import copy
from .guided import GuidedSimulation
from .report import choose
from .search import NewGuide, Search
from .settings import Settings
from .snapshot import Child, Snapshot
from .uct import BACK_UP, EXPAND, SELECT, SIMULATE, Simulation


class LeafParallel(Search):
    """One thread walks the tree; then all play out from the same leaf, and wait for the slowest."""

    def _simulate(self, sims: int) -> None:
        leader, *others = simulations = self.simulations[:sims]
        self._perform(leader, SELECT)
        self._perform(leader, EXPAND)
        for simulation in others:
            _join(simulation, leader)
        self._on_threads(lambda simulation: self._perform(simulation, SIMULATE), simulations)
        for simulation in simulations:
            self._perform(simulation, BACK_UP)


def _join(simulation: Simulation, leader: Simulation) -> None:
    """Put a simulation at the leader's leaf."""
    simulation.path, simulation.depth = leader.path, leader.depth
    simulation.proof, simulation.leaf_mover, simulation.trace.count = leader.proof, leader.leaf_mover, 0
    copy(simulation.position, leader.position)
    if isinstance(simulation, GuidedSimulation) and isinstance(leader, GuidedSimulation):
        copy(simulation.guide, leader.guide)


class RootParallel(Search):
    """Each thread grows a tree of its own. The roots' counts are added up; the rest is the first tree's."""

    def __init__(self, game: Game, settings: Settings, new_guide: NewGuide) -> None:
        alone = dataclasses.replace(settings, threads=1, memory=max(1, settings.memory // settings.threads))
        self._others: list[Search] = []
        super().__init__(game, alone, new_guide)
        seeds = range(self.seed + 1, self.seed + settings.threads)
        self._others = [Search(game, dataclasses.replace(alone, seed=seed), new_guide) for seed in seeds]
        self._pool = ThreadPoolExecutor(len(self._others))

    def tune(self, settings: Settings) -> None:
        super().tune(settings)
        for other in self._others:
            other.tune(settings)

    def move_to(self, game: Game, seed: int) -> None:
        super().move_to(game, seed)
        for number, other in enumerate(self._others, 1):
            other.move_to(game, seed + number)

    def forget(self) -> None:
        super().forget()
        for other in self._others:
            other.forget()

    @property
    def sims(self) -> int:
        return super().sims + sum(other.sims for other in self._others)

    def _simulate(self, sims: int) -> None:
        share = sims // (len(self._others) + 1)
        own = partial(super()._simulate, sims - share * len(self._others))
        self._on_threads(call, [own, *(partial(other.run, share) for other in self._others)])

    def snapshot(self, line: Sequence[Any] = (), seconds: float = 0.0, done: bool = True) -> Snapshot:
        first = super().snapshot(line, seconds, done)
        if line or not first.children:
            return first
        others = [other.snapshot() for other in self._others]
        merged = (_added([each.child(child.move) for each in others], child) for child in first.children)
        children = tuple(sorted(merged, key=lambda child: -child.visits))
        visits = first.root_visits + sum(each.root_visits for each in others)
        move = choose(children, self.settings, self.seed).move
        formula = first.formula.replace("Q", "V")  # Q is of all the trees, and selection sees only its own
        return dataclasses.replace(first, formula=formula, children=children, root_visits=visits, move=move)


def _added(others: list[Child | None], first: Child) -> Child:
    versions = [first, *filter(None, others)]
    visits = sum(child.visits for child in versions)
    q = sum(child.visits * (child.q or 0) for child in versions) / visits if visits else None
    bias = sum(child.visits * child.bias for child in versions) / max(visits, 1)
    proof = next((child.proof for child in versions if child.proof), None)
    return first._replace(visits=visits, q=q, bias=bias, proof=proof)
