"""Minimax with alpha-beta pruning, and its player. It keeps its own stack, so it can run in slices."""

import math
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from ....games import PASS, Game, create
from ....games.native import I32, I64, Array, Struct, compiled, struct
from ....games.position import Moves
from ...games import profile_named
from ..player import Control, Decision, TimeLeft
from ..spec import Spec
from ..time_control import seconds_for_move
from .uniform import Baseline

MAX_DEPTH = 64
WIN = 1_000_000_000  # less the plies to it, so that the quickest win is preferred
SLICE = 20_000  # positions between returns to Python


@struct
class Frame(Struct):
    """A position on the line being searched. Values are for its player to move."""

    moves: Moves
    tried: I32
    alpha: I32  # the best that this player is sure of
    beta: I32  # more than this, and the opponent would not have come here
    best: I32  # the move that reached alpha


@struct
class Stack(Struct):
    depth: I32
    ply: I32
    cut_short: I32  # whether any line ended at the depth limit, not with the game
    counting: I32  # then no line is pruned or evaluated
    nodes: I64  # positions reached, the root aside
    leaves: I64  # those among them that ended a line
    frames: Annotated[Array[Frame], MAX_DEPTH + 1]

    def back_up(self, ply: int, value: int) -> None:
        """Take the value of the move being tried."""
        frame = self.frames[ply]
        if value > frame.alpha:
            frame.alpha, frame.best = value, frame.moves.codes[frame.tried]
        frame.tried += 1


@compiled
def _advance(stack: Stack, evaluation: Any, root: Any) -> bool:
    """Search for a slice, and say whether the search is complete."""
    evaluation.line[0].copy_from(root)
    for _ in range(SLICE):
        ply = stack.ply
        frame, position = stack.frames[ply], evaluation.line[ply]
        if frame.tried == frame.moves.count or (frame.alpha >= frame.beta and not stack.counting):
            if ply == 0:
                return True
            stack.ply = ply - 1
            stack.back_up(ply - 1, -frame.alpha)
            continue
        below, child = stack.frames[ply + 1], evaluation.line[ply + 1]
        child.copy_from(position)
        child.play(frame.moves.codes[frame.tried])
        stack.nodes += 1
        sign = 1 - 2 * position.to_move  # turns Black's point of view into the mover's
        if child.is_over():
            stack.leaves += 1
            stack.back_up(ply, sign * int(2 * evaluation.final_reward(child, below.moves) - 1) * (WIN - ply))
        elif ply + 1 == stack.depth:
            stack.leaves += 1
            stack.cut_short = 1
            stack.back_up(ply, 0 if stack.counting else sign * evaluation.evaluate(child))
        else:
            below.moves.count, below.tried = 0, 0
            below.alpha, below.beta = -frame.beta, -frame.alpha
            evaluation.list_moves(child, below.moves)
            stack.ply = ply + 1
    return False


@cache
def _with_line(name: str) -> Any:
    """The game's evaluation, with room for the positions along the line being searched."""
    line = Annotated[Array[type(create(name).position)], MAX_DEPTH + 1]  # pyright: ignore
    return struct(
        type(f"{name}_line", (profile_named(name).evaluation,), {"__annotations__": {"line": line}})
    )


class Verdict(NamedTuple):
    move: str  # the first of the best
    value: int  # for the player to move
    certain: bool  # searching deeper would change nothing


class Minimax:
    """Searches positions of one game."""

    def __init__(self, name: str) -> None:
        self.usual_depth = profile_named(name).minimax_depth
        self._evaluation, self._stack = _with_line(name)(), Stack()

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        if on_compile and not _advance.is_ready(Stack, type(self._evaluation), type(game.position)):
            on_compile()
        root = self._stack.frames[0]
        self._stack.ply = root.tried = root.moves.count = 0
        _advance(self._stack, self._evaluation, game.position)

    def candidates(self, game: Game) -> list[str]:
        moves = Moves()
        self._evaluation.list_moves(game.position, moves)
        return [game.decode(moves.codes[index]) for index in range(moves.count)]

    def search(
        self, game: Game, depth: int, moves: Sequence[str], give_up: Callable[[], bool] = lambda: False
    ) -> Verdict | None:
        """The best of these moves, or None if it gave up."""
        if not self._run(game, depth, moves, give_up, counting=False):
            return None
        stack, root = self._stack, self._stack.frames[0]
        decided = abs(root.alpha) >= WIN - MAX_DEPTH
        return Verdict(game.decode(root.best), root.alpha, decided or not stack.cut_short)

    @property
    def nodes(self) -> int:
        """The positions that the last search reached, whether or not it gave up."""
        return self._stack.nodes

    def count_lines(self, game: Game, depth: int) -> int:
        """Perft: every line of so many moves, with a game that ends sooner as one."""
        self._run(game, depth, self.candidates(game), lambda: False, counting=True)
        return self._stack.leaves

    def _run(
        self, game: Game, depth: int, moves: Sequence[str], give_up: Callable[[], bool], counting: bool
    ) -> bool:
        stack, root = self._stack, self._stack.frames[0]
        stack.depth, stack.counting = depth, counting
        stack.ply = stack.cut_short = stack.nodes = stack.leaves = 0
        root.moves.count, root.tried, root.alpha, root.beta = 0, 0, -WIN - 1, WIN + 1
        for move in moves:
            root.moves.add(game.encode(move))
        while not _advance(stack, self._evaluation, game.position):
            if give_up():
                return False
        return True


class AlphaBeta(Baseline):
    """Searches one ply deeper each time, until its depth or its time is reached."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._minimax = cache(Minimax)

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        self._minimax(game.name).prepare(game, on_compile)

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        minimax, options = self._minimax(game.name), self.spec.options
        minimax.prepare(game)
        seconds = min(options.get("time", math.inf), seconds_for_move(game, clock) if clock else math.inf)
        deadline, stopped = time.perf_counter() + seconds, (control or Control()).stopped

        def give_up() -> bool:
            return stopped.is_set() or time.perf_counter() >= deadline

        moves = minimax.candidates(game)
        self._chance(game).shuffle(moves)  # the first of equally good moves is played
        moves.sort(key=lambda move: move != PASS)
        deepest = options.get("depth", MAX_DEPTH if "time" in options else minimax.usual_depth)
        for depth in range(1, deepest + 1):
            if not (verdict := minimax.search(game, depth, moves, give_up)):
                break
            moves.insert(0, moves.pop(moves.index(verdict.move)))  # so the next search prunes more
            if verdict.certain or len(moves) == 1 or give_up():
                break
        return Decision(moves[0])
