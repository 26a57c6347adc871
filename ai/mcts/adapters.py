"""Game adapters. One search serves our games, compiled, and a user's own Python game, uncompiled.

The tree knows a move only as a small number, its code. An adapter turns codes into the game's moves and back.
"""

import copy
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Protocol, Self

from ...games import Game, IllegalMove, UserError
from ...games.native import Random, compiled
from ...games.position import MAX_MOVES, Moves, Position, Trace
from .audit import Audit, BrokenGame, legal_moves_of, same_move

LONGEST_PLAYOUT = 100_000


class PythonGame(Protocol):
    """Any two-player game without chance that can be deep-copied."""

    @property
    def to_move(self) -> int:
        """0 or 1. A player may move twice in a row."""
        ...

    def legal_moves(self) -> Sequence[Any]:
        """Any values, in the same order for the same position. Empty when the game is over."""
        ...

    def play(self, move: Any, /) -> object: ...

    def result(self) -> float:
        """Player 0's reward in a finished game: 1, 0.5 or 0."""
        ...


class BrokenEvaluator(UserError):
    """A user's evaluator gave an answer of the wrong form. The message says how."""


class CompiledAdapter:
    """For a `Game`, whose position is a structure that compiled code can play on."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.name = game.name
        self.position = self.game.position

    def scratch(self) -> Position:
        """A position for a simulation to play on."""
        return type(self.position)()

    def runnable(self, entry: compiled[..., Any]) -> Callable[..., Any]:
        return entry

    def line(self, codes: Sequence[int]) -> tuple[Any, ...]:
        return tuple(map(self.game.names.__getitem__, codes))

    def code_of(self, move: Any) -> int:
        return self.game.encode(move)

    def after(self, move: Any) -> Self:
        return type(self)(self.game.after([move]))

    def along(self, codes: Sequence[int]) -> Self:
        """Where a path of the tree leads. A shared node may hold a move that superko forbids."""
        there = type(self)(self.game)
        for move in self.line(codes):
            there.game.force(there.game.to_move, move)
        return there

    def legal_codes(self) -> list[int]:
        return [self.game.encode(move) for move in self.game.legal_moves()]


class PythonAdapter:
    """A move's code is its index in `legal_moves()`."""

    def __init__(self, game: PythonGame, *, audited: bool = False) -> None:
        self.name = type(game).__name__
        try:
            self.game = copy.deepcopy(game)
        except (TypeError, copy.Error) as error:
            raise BrokenGame(f"{self.name} cannot be deep-copied; give it a __deepcopy__: {error}") from error
        except NotImplementedError as error:  # as from `random.SystemRandom`
            raise BrokenGame(
                f"{self.name} cannot be deep-copied; does it hold a random generator?"
            ) from error
        self.position = PythonPosition(self.game)
        self._audit = Audit(self.game) if audited else None
        if self._audit:
            self._audit.check(())

    def scratch(self) -> "PythonPosition":
        return PythonPosition(self.game, self._audit)

    def runnable(self, entry: compiled[..., Any]) -> Callable[..., Any]:
        return entry.python

    def line(self, codes: Sequence[int]) -> tuple[Any, ...]:
        position, moves = self._walk(codes)
        if self._audit:
            self._audit.vouch_for(tuple(codes), position.is_over())
        return moves

    def code_of(self, move: Any) -> int:
        for code, legal in enumerate(self.position.legal):
            if same_move(legal, move):
                return code
        raise IllegalMove(f"{move!r:.40} is not among {self.name}.legal_moves() here")

    def after(self, move: Any) -> Self:
        game = copy.deepcopy(self.game)
        game.play(move)
        return type(self)(game)

    def along(self, codes: Sequence[int]) -> Self:
        game = self._walk(codes)[0].game
        if self._audit:
            self._audit.note(tuple(codes), game)
        return type(self)(game)

    def legal_codes(self) -> list[int]:
        return list(range(len(self.position.legal)))

    def _walk(self, codes: Sequence[int]) -> "tuple[PythonPosition, tuple[Any, ...]]":
        position, moves = self.scratch(), []
        position.copy_from(self.position)
        for code in codes:
            moves.append(position.move(code))
            position.play(code)
        return position, tuple(moves)


GameAdapter = CompiledAdapter | PythonAdapter


def adapter_for(game: Game | PythonGame) -> GameAdapter:
    check_game(game)
    return CompiledAdapter(game) if isinstance(game, Game) else PythonAdapter(game, audited=True)


def check_game(game: Any) -> None:
    """Refuse what is neither one of our games nor has the members of a `PythonGame`."""
    if isinstance(game, Game):
        return
    if isinstance(game, type):
        raise BrokenGame(f"give a game such as {game.__name__}(), not the class {game.__name__}")
    name = type(game).__name__
    if type(game).__module__ == "builtins" and not hasattr(game, "play"):
        raise BrokenGame(f"{game!r:.40} is not a game, which has to_move, legal_moves(), play() and result()")
    if not hasattr(game, "to_move") or callable(game.to_move):
        raise BrokenGame(f"{name} needs an attribute to_move")
    for method, arguments in (("legal_moves", ()), ("play", ("move",)), ("result", ())):
        if not accepts(getattr(game, method, None), *arguments):
            raise BrokenGame(f"{name} needs a method {method}({', '.join(arguments)})")


def accepts(function: Any, *arguments: object) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # one written in C may not say
        pass
    return True


class PythonPosition:
    """Gives a user's game the methods of `Position`, and checks each of its answers."""

    def __init__(self, game: PythonGame, audit: Audit | None = None) -> None:
        self.game, self._audit = game, audit
        self._line: list[int] = []  # from the root
        self._look()

    def _look(self) -> None:
        self.to_move, self.legal = self.game.to_move, legal_moves_of(self.game)
        if len(self.legal) > MAX_MOVES:
            raise self._broken(
                f"legal_moves() returned {len(self.legal):,} moves; the limit is {MAX_MOVES:,}"
            )
        if not _is_among(self.to_move, 0, 1):
            if self.legal:
                raise self._broken(f"to_move must be 0 or 1, not {self.to_move!r}")
            self.to_move = 0  # it is nobody's turn in a finished game

    def _broken(self, fault: str) -> BrokenGame:
        return BrokenGame(f"{type(self.game).__name__}.{fault}")

    def copy_from(self, other: Self) -> None:
        self.game, self._line = copy.deepcopy(other.game), other._line[:]
        self._look()
        if len(self.legal) != len(other.legal):
            raise self._broken(
                "legal_moves() changed during the search; does it draw random numbers, "
                "or does play() change state shared by copies?"
            )

    def move(self, code: int) -> Any:
        if code >= len(self.legal):
            raise self._broken(
                "legal_moves() must give the same list each time a position is reached; "
                "does it or play() draw random numbers?"
            )
        return self.legal[code]

    def list_moves(self, moves: Moves) -> None:
        for code in range(len(self.legal)):
            moves.add(code)

    def play(self, code: int) -> None:
        self.game.play(self.move(code))
        self._line.append(code)
        self._look()

    def is_over(self) -> bool:
        return not self.legal

    def result(self) -> float:
        reward = self.game.result()
        if not _is_among(reward, 0, 0.5, 1):
            raise self._broken(f"result() must return player 0's reward, 1, 0.5 or 0, not {reward!r}")
        if self._audit:
            self._audit.note(tuple(self._line), self.game, reward)
        return float(reward)

    def is_exact(self) -> bool:
        return True

    def key(self) -> int:
        return 0

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        for played in range(LONGEST_PLAYOUT):
            if self.is_over():
                return self.result()
            code = random.below(len(self.legal))
            if trace is not None and played < MAX_MOVES:
                trace.record(self.to_move, code)
            self.play(code)
        raise self._broken(
            f"legal_moves() is not empty after {LONGEST_PLAYOUT:,} random moves; does play() do anything?"
        )


def _is_among(value: Any, *numbers: float) -> bool:
    try:
        return value in numbers
    except ValueError:  # an array
        return False
