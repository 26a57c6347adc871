"""What a KataGo network is shown: 22 planes of yes and no, and 19 numbers about the whole game."""

from collections.abc import Callable
from typing import Annotated, Any

from .....games import Game, Go, Turn
from .....games.go.board import BORDER, EMPTY, LARGEST
from .....games.go.position import GoPosition
from .....games.go.rules import NO_SUPERKO, POSITIONAL
from .....games.native import F32, I16, I32, U8, Array, Struct, compiled, struct
from .....games.native.bits import fill_items
from .....games.position import MAX_MOVES, PASS_CODE
from ...encoder import Encoder
from ..tactics import Tactician
from .area import Area
from .ladders import Ladders
from .model import GLOBALS, PLANES

HISTORY = 5  # moves that the network sees
EARLIER_BOARDS = 2  # whose ladders it sees

# The planes. Those left out serve a phase after the end of a Japanese game, which we do not play.
BOARD, OWN, OTHER, ONE_LIBERTY, KO, LAST_MOVE, LADDERED, STARTS_LADDER, OWN_AREA, OTHER_AREA = (
    0, 1, 2, 3, 6, 9, 14, 17, 18, 19,
)  # fmt: skip
# The numbers. The first five say which of the last moves were passes.
KOMI, SUPERKO, KIND_OF_SUPERKO, SUICIDE, TERRITORY, SEKI_TAX, PASS_ENDS, KOMI_PARITY = (
    5,
    6,
    7,
    8,
    9,
    10,
    14,
    18,
)


@struct
class Inputs(Struct):
    numbers: Annotated[Array[F32], GLOBALS]
    planes: Annotated[Array[U8], PLANES * LARGEST * LARGEST]
    # The way to the position: `moves` ends with those that are played on `start` to reach it.
    start: GoPosition
    moves: Annotated[Array[I16], MAX_MOVES]
    move_count: I32
    unplayed: I32  # the first of them
    board: GoPosition
    scratch: Tactician
    ladders: Ladders
    area: Area

    def put(self, plane: int, point: int) -> None:
        board = self.board
        row, column = divmod(point, board.stride)
        self.planes[(plane * board.height + row - 1) * board.width + column - 1] = 1

    def draw_ladders(self, plane: int) -> None:
        board = self.scratch
        board.copy_from(self.board)
        board.move_count = 0  # so that the reading copies no history
        for group in range(board.point_count()):
            if board.group[group] != group or board.stones[group] % BORDER == EMPTY:
                continue
            liberties = board.liberties_of(group)
            caught = liberties == 1 and self.ladders.catches(board, group, 0)
            for index in range(2 * (liberties == 2)):
                if self.ladders.catches(board, group, board.found[index]):
                    caught = True
                    if plane == LADDERED and board.stones[group] != board.to_move + 1:
                        self.put(STARTS_LADDER, board.found[index])
            self.draw_group(plane, group, caught)
            self.draw_group(ONE_LIBERTY + liberties - 1, group, plane == LADDERED and 1 <= liberties <= 3)

    def draw_group(self, plane: int, group: int, wanted: bool) -> None:
        stone = group
        for _ in range(self.board.size[group] * wanted):
            self.put(plane, stone)
            stone = self.board.next_stone[stone]

    def draw_points(self) -> None:
        board, own = self.board, self.board.to_move + 1
        if not board.by_territory:
            self.area.divide(board)
        for point in range(board.point_count()):
            there = board.stones[point]
            if there == BORDER:
                continue
            self.put(BOARD, point)
            if there != EMPTY:
                self.put(OWN if there == own else OTHER, point)
            elif not board.is_legal(point) and self.repeats(point):
                self.put(KO, point)
            if not board.by_territory and self.area.owners[point] != EMPTY:
                self.put(OWN_AREA if self.area.owners[point] == own else OTHER_AREA, point)

    def repeats(self, point: int) -> bool:
        """Whether an illegal move breaks a ko rule, and no other."""
        board = self.board
        if not board.is_suicide(point, board.to_move + 1):
            return True
        return board.suicide != 0 and board.key_after(point) != board.stones_key

    def write_rules(self) -> None:
        board, numbers = self.board, self.numbers
        komi = board.komi - board.by_territory * board.stones_to_come()
        points = board.width * board.height
        komi = min(max(komi * (2 * board.to_move - 1), -points - 20.0), points + 20.0)  # for the mover
        numbers[KOMI], numbers[SUICIDE] = komi / 20, board.suicide
        numbers[TERRITORY] = numbers[SEKI_TAX] = board.by_territory
        if board.superko != NO_SUPERKO:
            numbers[SUPERKO], numbers[KIND_OF_SUPERKO] = 1.0, 0.5 if board.superko == POSITIONAL else -0.5
        if not board.by_territory:
            # An area count moves in steps of two. This wave says how near the komi is to deciding a draw.
            above = (komi - points % 2) % 2
            numbers[KOMI_PARITY] = above if above < 0.5 else 1 - above if above < 1.5 else above - 2


@compiled
def _draw(inputs: Inputs) -> None:
    board, count = inputs.board, inputs.move_count
    board.copy_from(inputs.start)
    fill_items(inputs.planes, 0, PLANES * board.width * board.height)
    fill_items(inputs.numbers, 0, GLOBALS)
    # Where dead stones are agreed afterwards, a pass must not look as if it ended the game as it stands.
    passed = count > 0 and inputs.moves[count - 1] == PASS_CODE
    over = passed and count > 1 and inputs.moves[count - 2] == PASS_CODE
    forgets = over or (passed and not (board.dead_stones_stay or board.by_territory))
    shown = 0 if forgets else min(count, HISTORY)
    for index in range(inputs.unplayed, count + 1):
        for age in range(EARLIER_BOARDS + 1):
            if index == max(count - min(age, shown), inputs.unplayed):
                inputs.draw_ladders(LADDERED + age)
        if index < count:
            board.play(inputs.moves[index])
    for age in range(shown):
        move = inputs.moves[count - 1 - age]
        if move == PASS_CODE:
            inputs.numbers[age] = 1.0
        else:
            inputs.put(LAST_MOVE + age, move)
    inputs.numbers[PASS_ENDS] = passed and not forgets
    inputs.draw_points()
    inputs.write_rules()


class KataGoEncoder(Encoder):
    count = PLANES

    def __init__(self, game: Go) -> None:
        super().__init__(game)
        self._inputs: Any = Inputs()
        self._values = memoryview(self._inputs.planes)[: PLANES * game.width * game.height]
        self._root: Go | None = None
        self._earlier: list[int] = []

    def is_ready(self, game: Game) -> bool:
        return _draw.is_ready(Inputs)

    def encode(
        self, root: Any, position: Any, line: Callable[[], list[int]]
    ) -> tuple[bytes, tuple[float, ...]]:
        inputs = self._inputs
        with self._drawing:
            if root is not self._root:
                self._start_from(root)
            moves = self._earlier + line()
            inputs.moves[: len(moves)], inputs.move_count = moves, len(moves)
            _draw(inputs)
            return self._values.tobytes(), tuple(inputs.numbers)

    def _start_from(self, root: Go) -> None:
        """The history that counts is that of alternate moves, since the last stones were set up."""
        self._root, self._earlier = root, []
        for age, step in enumerate(root.steps[: -HISTORY - 1 : -1]):
            if not isinstance(step, Turn) or step.color != (root.to_move + 1 + age) % 2:
                break
            self._earlier.insert(0, root.encode(step.move))
        if root.position.passes == 0 and self._earlier[-1:] == [PASS_CODE]:  # the players have played on
            self._earlier = []
        replayed, start = min(len(self._earlier), EARLIER_BOARDS), root.copy()
        start.rewind(len(root.steps) - replayed)
        start.position.to_move = (root.to_move + replayed) % 2
        start.play_on()
        self._inputs.start, self._inputs.unplayed = start.position, len(self._earlier) - replayed
