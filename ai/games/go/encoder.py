"""What a network sees of Go: liberties, ladders, the last moves, and the komi."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ....games import WHITE, Go, reward_for
from ....games.go.board import BORDER, EMPTY
from ....games.go.position import GoPosition
from ....games.native import struct
from ....games.position import PASS_CODE
from ...mcts.evaluators import ALL_SYMMETRIES, Evaluation, Evaluator
from ..encoder import FIRST_FREE, ON, Encoder, Planes
from .guide import GoGuide, allowance
from .playout import Playout

(
    ONE_LIBERTY, TWO_LIBERTIES, THREE_LIBERTIES, LADDERED, STARTS_LADDER, SELF_ATARI, CRAMPED,
    OTHER_SELF_ATARI, LAST_MOVE, PREVIOUS_MOVE, KO, PASSED, COUNT,
) = range(FIRST_FREE, FIRST_FREE + 13)  # fmt: skip


@struct
class GoPlanes(Planes):
    playout: Playout

    def draw(self, position: GoPosition) -> None:
        board = self.playout.board
        board.copy_from(position)
        board.move_count = 0
        for cell in range(self.area):
            point = self.codes[cell]
            if board.stones[point] == EMPTY:
                self._draw_empty(point, position.to_move + 1)
            elif board.group[point] == point:
                self._draw_group(point)
        if position.last_move and position.last_move != PASS_CODE:
            self.put(LAST_MOVE, position.last_move, ON)
        if position.previous_move and position.previous_move != PASS_CODE:
            self.put(PREVIOUS_MOVE, position.previous_move, ON)
        if position.ko:
            self.put(KO, position.ko, ON)
        self.fill(PASSED, ON * (position.passes > 0))

    def _draw_empty(self, point: int, own: int) -> None:
        board = self.playout.board
        liberties = board.liberties_after(point, own, 3)
        if liberties < 3:
            self.put(CRAMPED if liberties == 2 else SELF_ATARI, point, ON)
        self.put(OTHER_SELF_ATARI, point, ON * (board.liberties_after(point, own ^ BORDER, 2) < 2))

    def _draw_group(self, group: int) -> None:
        board = self.playout.board
        liberties = board.liberties_of(group)
        if liberties == 0 or liberties > 3:  # a record can set up stones with none
            return
        if liberties == 1:
            caught = self.playout.ladder_catches(group)
        else:
            caught = liberties == 2 and self._draw_ladders(group, board.found[0], board.found[1])
        stone = group
        for _ in range(board.size[group]):
            self.put(ONE_LIBERTY + liberties - 1, stone, ON)
            self.put(LADDERED, stone, ON * caught)
            stone = board.next_stone[stone]

    def _draw_ladders(self, group: int, one: int, other: int) -> bool:
        """Whether an atari would catch a group with two liberties, were it the opponent's turn."""
        board, caught = self.playout.board, False
        mover, board.to_move = board.to_move, 2 - board.stones[group]
        for point in (one, other):
            if self.playout.starts_ladder(point, group):
                self.put(STARTS_LADDER, point, ON)
                caught = True
        board.to_move = mover
        return caught


class GoEncoder(Encoder):
    canvas, count = GoPlanes, COUNT

    def komi(self, game: Any, mover: int) -> float:
        return (1 if mover == WHITE else -1) * game.position.komi

    def owners(self, game: Any, guides: Sequence[Any]) -> np.ndarray | None:
        if game.is_over():
            owners = game.ownership()
            return np.array([owners[game.decode(code)] for code in self.codes[:-1]])
        totals, playouts = np.zeros(len(self.codes) - 1), 0
        for guide in (each for each in guides if isinstance(each, GoGuide)):
            tally = np.frombuffer(guide.tally, np.int32)  # pyright: ignore
            totals, playouts = totals + tally[self.codes[:-1]], playouts + guide.tallied
            tally[:] = guide.tallied = 0
        return totals / playouts if playouts else None


SUREST = 1e-7  # the nearest that a 32-bit value comes to 1


class EvenedNetwork:
    """Adds a handicap's allowance to the komi, at which every move would look equally won or lost."""

    gives_lead = False

    def __init__(self, network: Evaluator) -> None:
        self._network = network

    def encode(self, root: Any, position: Any, line: Callable[[], list[int]]) -> tuple[bytes, float]:
        real: Any = self._network.encode(root, position, line)
        planes, komi = real
        given = allowance(root.game.position, root.game.handicap)
        return planes, komi + (given if position.to_move == WHITE else -given)

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        return self._network.evaluate(encodings, symmetries, luck)

    def head_start(self, root: Any) -> float:
        """How many times better Black's odds are at the real komi.

        The network's odds grow by a like factor with each point of komi, so the root's answer serves the
        leaves below it, and none is evaluated twice.
        """
        encodings = [each.encode(root, root.position, list) for each in (self._network, self)]
        if encodings[0] == encodings[1]:
            return 1.0
        real, evened = (
            min(max(reward_for(root.position.to_move, evaluation.value), SUREST), 1 - SUREST)
            for evaluation in self.evaluate(encodings, ALL_SYMMETRIES, 0)
        )
        return real / (1 - real) * (1 - evened) / evened


def adapt_network(game: Go, network: Evaluator) -> tuple[Evaluator, Callable[[Any], float]]:
    evened = EvenedNetwork(network)
    return (evened, evened.head_start) if game.handicap else (network, lambda root: 1.0)
