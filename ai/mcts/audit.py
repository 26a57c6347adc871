"""Checks that a user's game has no chance in it, by playing some of the search's lines again.

Only a replay that goes differently is a fault: a game may draw random numbers for a hash or a name.
But a line that draws is replayed thousands of times, to catch a roll that seldom matters.
"""

import copy
import dataclasses
import gc
import pickle
import random
import sys
import time
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice
from numbers import Number
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, Self

from ...games import UserError

ALLOWANCE, SHARE = 200, 1 / 128  # moves to check: this many, and this share of those that the search plays
COPY_COST = 4  # in moves
LONGEST_ENDING = 200  # random moves added to a line that stops before the game does
BATCH = 32  # lines between looks at the generators that all copies share
PROOF_REPLAYS = 30
MOST_REMEMBERED = 10_000  # lines, so as not to check them twice
MOST_ALARMS = 2 * BATCH  # lines checked because a generator moved, perhaps in an evaluator
MOST_TRIALS, TRIAL_SECONDS = 32, 0.25  # the nth line that draws is replayed for 1/n of this CPU time

MOST_OBJECTS = 5000  # to look through, nearest first; a game may hold a huge cache
DRAWS = ("random", "getrandbits", "urandom")  # the C functions beneath `random` and `secrets`
ENTROPY = ("secrets", "urandom", "SystemRandom", "Random", "default_rng", "RandomState")
MOST_LEVELS = 3  # below a global: as far as the bit generator of an object's NumPy generator

Line = tuple[int, ...]  # each move's index in `legal_moves()`


class BrokenGame(UserError):
    """A user's game does not keep to `PythonGame`. The message names the method."""


def legal_moves_of(game: Any) -> list[Any]:
    legal = game.legal_moves()
    try:
        moves = iter(legal)
    except TypeError:
        raise BrokenGame(f"{type(game).__name__}.legal_moves() must return a list, not {legal!r}") from None
    return list(moves)


class Answer(NamedTuple):
    member: str
    value: Any


class Audit:
    def __init__(self, game: Any) -> None:
        self._game, self._random = game, random.Random(0)
        self._allowance, self._alarms, self._trials = float(ALLOWANCE), 0, 0
        self._checked: set[Line] = set()
        self._batch: list[tuple[Line, float | None]] = []

        # Every copy of a generator that the game holds would roll alike, so each replay reseeds its own.
        self._held = list(generators_in([game]))
        self._held_states = states(self._held)
        self._spares = {id(each): copy.deepcopy(each) for each in self._held}  # slow, so done once
        around, self._has_entropy = reach_of(game)
        self._shared = self._held + around
        self._shared_states = states(self._shared)

    def note(self, line: Line, game: Any, reward: float | None = None) -> None:
        """The search has played a line, which led to `game`, and to `reward` if that is over."""
        self._allowance += SHARE * (len(line) + COPY_COST)
        if self._held and states(self._generators_of(game)) != self._held_states:
            self._alarm(line, reward)
        if self._allowance > 0 or (self._has_entropy and self._trials < MOST_TRIALS):
            self.check(line, reward)
        self._batch.append((line, reward))
        if len(self._batch) == BATCH:
            self._check_batch()

    def vouch_for(self, line: Line, is_over: bool) -> None:
        """A line is about to be reported. One that ends the game may stand as a proof."""
        self._check_batch()
        if is_over:
            spare = int(self._allowance / (len(line) + COPY_COST))
            self.check(line, replays=max(0, min(spare, PROOF_REPLAYS)))

    def check(self, line: Line, reward: float | None = None, replays: int = 0) -> None:
        """Play a line twice, and `replays` times more. Raise `BrokenGame` unless it always goes alike."""
        if line in self._checked and not replays:
            return
        if len(self._checked) == MOST_REMEMBERED:
            self._checked.clear()
        self._checked.add(line)
        codes = list(line)
        first = list(self._answers(self._fresh(), codes, LONGEST_ENDING))
        self._allowance -= (len(codes) + COPY_COST) * (1 + replays)
        if reward is not None and not _same(first[-1].value, reward):
            raise self._fault(codes, first, len(first) - 1, Answer("result()", reward))
        game = self._fresh()
        with self._watch(game) as watch:
            again = list(self._answers(game, codes))
        self._compare(codes, first, again)
        deadline = 0.0
        if watch.drew and self._trials < MOST_TRIALS:
            self._trials += 1
            deadline = time.process_time() + TRIAL_SECONDS / self._trials
        while replays > 0 or time.process_time() < deadline:
            self._compare(codes, first, list(self._answers(self._fresh(), codes)))
            replays -= 1

    def _check_batch(self) -> None:
        batch, self._batch = self._batch, []
        if batch and (now := states(self._shared)) != self._shared_states:
            self._shared_states = now
            for line, reward in batch:
                self._alarm(line, reward)

    def _alarm(self, line: Line, reward: float | None) -> None:
        if self._alarms < MOST_ALARMS and self._trials < MOST_TRIALS:
            self._alarms += 1
            self.check(line, reward)

    def _generators_of(self, game: Any) -> list[Any]:
        return list(islice(generators_in([game]), len(self._held)))

    def _watch(self, game: Any) -> "Watch":
        return Watch(self._shared + self._generators_of(game))

    def _fresh(self) -> Any:
        game = copy.deepcopy(self._game, dict(self._spares))
        for generator in self._generators_of(game):
            if generator not in self._shared:  # the user's own is left alone
                reseed(generator, self._random.getrandbits(64))
        return game

    def _answers(self, game: Any, codes: list[int], more: int = 0) -> Iterator[Answer]:
        """All that the game says along a line, to which up to `more` random moves are added."""
        for played in range(len(codes) + more + 1):
            legal = legal_moves_of(game)
            yield Answer("legal_moves()", legal)
            if not legal:
                yield Answer("result()", game.result())
                return
            yield Answer("to_move", game.to_move)
            if played == len(codes) and more:
                codes.append(self._random.randrange(len(legal)))
                more -= 1
            if played == len(codes) or codes[played] >= len(legal):
                return
            game.play(legal[codes[played]])
            yield Answer("play()", legal[codes[played]])

    def _compare(self, codes: list[int], first: list[Answer], again: list[Answer]) -> None:
        for index, (one, other) in enumerate(zip(first, again, strict=False)):
            if not _same(one.value, other.value):
                raise self._fault(codes, first, index, other)

    def _fault(self, codes: list[int], first: list[Answer], index: int, other: Answer) -> BrokenGame:
        name, one = type(self._game).__name__, first[index]
        moves = [f"{move!r:.20}" for member, move in first[:index] if member == "play()"]
        shown = ", ".join(moves if len(moves) <= 6 else ["...", *moves[-6:]])
        both = f"{one.member} gave {one.value!r:.60} and then {other.value!r:.60}"
        if one.member != other.member:
            both = "the game was over one time and not the next"
        cause = (
            f"{name}.{culprit} draws random numbers"
            if (culprit := self._culprit(codes))
            else f"{name}.play() or {one.member} depends on chance, the clock or state shared by copies"
        )
        return BrokenGame(
            f"{cause}: {f'after {shown}' if moves else 'at the start'}, {both}. "
            "The search needs a game in which the same moves always lead to the same position and result"
        )

    def _culprit(self, codes: list[int]) -> str | None:
        """The first member that draws on this line."""
        game = self._fresh()
        answers, watch = self._answers(game, codes), self._watch(game)
        while True:
            with watch:
                answer = next(answers, None)
            if answer is None or watch.drew:
                return answer and answer.member


def same_move(one: Any, other: Any) -> bool:
    """`==`, which also copes with moves that are or hold NumPy arrays."""
    try:
        return one is other or bool(one == other)
    except ValueError:  # arrays compare item by item
        return _outline(one) == _outline(other)


def _same(one: Any, other: Any) -> bool:
    try:
        if one == other:
            return True
    except Exception:  # an array has no one answer, and a user's `__eq__` may expect a single game
        pass
    return _outline(one) == _outline(other)


def _outline(value: Any, levels: int = 4) -> object:
    """What can be compared of a move. Of an object that may not equal its own copy, that is its class."""
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        return _outline(value.tolist(), levels) if value.dtype == object else str(value.tolist())
    if isinstance(value, str | bytes | Enum):
        return value
    if isinstance(value, Number):
        return value if value == value else "nan"
    if levels and isinstance(value, list | tuple):
        return [_outline(part, levels - 1) for part in value]
    if levels and dataclasses.is_dataclass(value) and type(value).__eq__ is not object.__eq__:
        compared = (getattr(value, field.name, None) for field in dataclasses.fields(value) if field.compare)
        return [_outline(part, levels - 1) for part in compared]
    return type(value).__name__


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
