"""Finds the random generators that a user's game can reach, and notices when it draws from one."""

import gc
import pickle
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, Self

MOST_OBJECTS = 5000  # to look through, nearest first; a game may hold a huge cache
DRAWS = ("random", "getrandbits", "urandom")  # the C functions beneath `random` and `secrets`
ENTROPY = ("secrets", "urandom", "SystemRandom", "Random", "default_rng", "RandomState")
MOST_LEVELS = 3  # below a global: as far as the bit generator of an object's NumPy generator


def generators_in(things: Iterable[object], levels: int = MOST_OBJECTS) -> Iterator[Any]:
    """Python's and NumPy's generators among these objects and their parts."""
    numpy = sys.modules.get("numpy.random")  # a game that uses it has loaded it
    kinds = (random.Random, numpy.BitGenerator) if numpy else random.Random
    level, seen = list(things), set()
    for _ in range(levels + 1):
        parts = []
        for thing in level:
            kind = type(thing)  # `isinstance` could run a proxy's own code
            if id(thing) in seen or issubclass(kind, type | ModuleType | FunctionType | random.SystemRandom):
                continue
            seen.add(id(thing))
            if issubclass(kind, kinds):
                yield thing
            elif (room := MOST_OBJECTS - len(seen) - len(parts)) > 0:
                parts += islice(filter(gc.is_tracked, gc.get_referents(thing)), room)
        if not (level := parts):
            return


class Reach(NamedTuple):
    generators: list[Any]  # the global ones, and others that all copies of the game share
    has_entropy: bool  # it may draw from the system or from a new generator, which leaves no state to look at


def reach_of(game: object) -> Reach:
    """What the game's rules name, and the functions that those name, whether or not they ever run it."""
    members = [vars(cls) for cls in type(game).__mro__[:-1]]
    things = [each.get(name) for each in members for name in ("to_move", "legal_moves", "play", "result")]
    seen, has_entropy = set(), False
    for thing in things:  # which grows
        if id(thing) in seen or len(things) > MOST_OBJECTS:
            continue
        seen.add(id(thing))
        has_entropy |= type(thing) is random.SystemRandom
        if type(thing) in (property, staticmethod, classmethod, MethodType):
            things += gc.get_referents(thing)
        elif type(thing) is FunctionType and thing.__module__ != "random":
            names = set(_names_in(thing.__code__))
            has_entropy |= not names.isdisjoint(ENTROPY)
            named = [thing.__globals__.get(name) for name in names]
            spaces = members + [vars(each) for each in named if type(each) is ModuleType]
            things += [*named, *gc.get_referents(*thing.__closure__ or ()), *(thing.__defaults__ or ())]
            things += (space[name] for space in spaces for name in names if name in space)
    numpy = sys.modules.get("numpy.random")
    everywhere = [random.random, numpy and numpy.get_bit_generator()]
    return Reach(list(generators_in(everywhere + things, MOST_LEVELS)), has_entropy)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:  # comprehensions and lambdas
        if type(inner) is CodeType:
            yield from _names_in(inner)


def states(generators: Iterable[Any]) -> list[object]:
    return [
        each.getstate() if isinstance(each, random.Random) else pickle.dumps(each.state)
        for each in generators
    ]


def reseed(generator: Any, seed: int) -> None:
    if isinstance(generator, random.Random):
        generator.seed(seed)
    else:
        generator.state = type(generator)(seed).state


class Watch:
    """After the block, `drew` says whether it drew from these generators, any of Python's, or the system."""

    def __init__(self, generators: list[Any]) -> None:
        self._generators, self.drew = generators, False

    def __enter__(self) -> Self:
        self._states = states(self._generators)
        self._profiling = sys.getprofile() is None  # a profiler that is running could not be put back
        if self._profiling:
            sys.setprofile(self._see)
        return self

    def __exit__(self, *_: object) -> None:
        if self._profiling:
            sys.setprofile(None)
        self.drew |= states(self._generators) != self._states

    def _see(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and called.__name__ in DRAWS:
            self.drew = True
