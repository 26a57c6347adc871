"""Runs a search in short slices until its budget is spent, so that it can be watched, paced and stopped."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from .settings import Settings
from .snapshot import Snapshot

SLICE_SECONDS = 0.015


@dataclass
class Control:
    """How another thread follows and steers one search."""

    report: Callable[[Snapshot], None] | None = None  # called on the thinking thread
    interval: float = 0.1  # seconds between reports
    pace: float = 0.0  # spread a shorter search over this many seconds; the result is the same
    stopped: threading.Event = field(default_factory=threading.Event)  # set it to have the move now
    paused: bool = False

    def stop(self) -> None:
        self.stopped.set()


class Sampler(Protocol):
    """What `spend` needs of a search. Flat Monte Carlo has it too."""

    settings: Settings

    @property
    def sims(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    def run(self, sims: int) -> None: ...
    def snapshot(self, *, seconds: float, done: bool = True) -> Snapshot: ...


def spend(search: Sampler, control: Control, spent: float = 0.0) -> Snapshot:
    """Search until the budget in `search.settings` is used up. `spent` seconds of it are gone already.

    Even a search that is stopped at once runs one simulation, so that it has a move.
    """
    began = reported = time.perf_counter() - spent
    paused = paced = 0.0  # seconds of waiting
    size = 1.0  # of the next slice
    while not search.finished:
        now, budget, sims = time.perf_counter(), search.settings, search.sims
        seconds = now - began - paused - paced
        sims_left, time_left = (budget.sims or math.inf) - sims, (budget.time or math.inf) - seconds
        if sims and (control.stopped.is_set() or sims_left <= 0 or time_left <= 0):
            break
        if sims and control.paused:
            paused += _rest(control)
            continue
        if sims and control.report and now - reported >= control.interval:
            reported = now
            control.report(search.snapshot(seconds=seconds, done=False))
        if control.pace > 0 and budget.sims and not budget.time:
            # Pacing lets the simulations out in portions, one for each half interval.
            portions = 1 + (now - began - paused) // (control.interval / 2)
            due = math.ceil(budget.sims * portions * (control.interval / 2) / control.pace)
            sims_left = min(sims_left, due - sims)
            if sims_left <= 0:
                paced += _rest(control)
                continue
        count, started = int(max(1, min(size, sims_left))), time.perf_counter()
        search.run(count)
        took = max(time.perf_counter() - started, 1e-6)
        size = min(8 * max(size, 1), count / took * min(SLICE_SECONDS, time_left - took))
    return search.snapshot(seconds=time.perf_counter() - began - paused - paced)


def _rest(control: Control) -> float:
    began = time.perf_counter()
    control.stopped.wait(control.interval / (1 if control.paused else 4))
    return time.perf_counter() - began
