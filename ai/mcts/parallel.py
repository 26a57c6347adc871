"""Two other ways to use several threads, to compare with the shared tree."""

import ctypes
import dataclasses
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ...games import Game
from . import uct as phases
from .guided import Guide
from .report import choose
from .search import Search
from .settings import Settings
from .snapshot import Child, Snapshot


class LeafParallel(Search):
    """One thread walks the tree; then all play out from the same leaf, and wait for the slowest."""

    def __init__(self, game: Game, settings: Settings, new_guide: Callable[[], Guide | None]) -> None:
        super().__init__(game, settings, new_guide)
        self.tree.shared = False

    def _simulate(self, sims: int) -> None:
        leader, *others = workers = self.workers[:sims]
        self._work(leader, phases.SELECT, phases.EXPAND)
        for worker in others:
            own = worker.slot.random.state, worker.slot.finished
            for theirs, ours in zip(leader, worker, strict=True):
                if ours is not None and theirs is not None:
                    ctypes.memmove(ctypes.byref(ours), ctypes.byref(theirs), ctypes.sizeof(ours))
            worker.slot.random.state, worker.slot.finished = own
        self._on_threads(lambda worker: self._work(worker, phases.SIMULATE, phases.SIMULATE), workers)
        for worker in workers:
            self._work(worker, phases.BACK_UP)


class RootParallel(Search):
    """Each thread grows a tree of its own. The roots' counts are added up; the rest is the first tree's."""

    def __init__(self, game: Game, settings: Settings, new_guide: Callable[[], Guide | None]) -> None:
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
        assert self._pool
        share = sims // (len(self._others) + 1)
        running = [self._pool.submit(other.run, share) for other in self._others]
        super()._simulate(sims - share * len(self._others))
        for each in running:
            each.result()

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
