"""`Bool` and `Link` fields mean the same in Python and compiled."""

import pytest

from mctsplay.games.native import I32, Bool, Link, Struct, compiled, linked, relink, struct


@struct
class Counter(Struct):
    count: I32

    def step(self):
        self.count += 1


@struct
class Leaper(Counter):
    def step(self):
        self.count += 10


@struct
class Clock(Struct):
    counter: Link[Counter]
    odd: Bool

    def tick(self):
        self.counter.step()
        self.odd = not self.odd
        return self.odd


@compiled
def tick(clock):
    return clock.tick()


@pytest.mark.parametrize("run", [tick, tick.python])
@pytest.mark.parametrize(("kind", "step"), [(Counter, 1), (Leaper, 10)])
def test_a_link_runs_the_methods_of_its_own_class(run, kind, step):
    first, second = kind(), kind(count=100)
    clock = linked(Clock, counter=first)
    assert run(clock) is True and clock.odd is True
    relink(clock, "counter", second)
    assert run(clock) is False and clock.odd is False
    assert (first.count, second.count) == (step, 100 + step)
