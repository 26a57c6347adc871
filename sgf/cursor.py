"""A place in a record, with the position there."""

import contextlib
from typing import Any

from ..games import BLACK, PASS, WHITE, Game, IllegalMove
from . import dialects
from .errors import BadRecord
from .node import Node
from .record import Record

_PLAYERS = {"b": BLACK, "1": BLACK, "w": WHITE, "2": WHITE}


class Cursor:
    """Starts at the root. `game` is changed in place as it moves, so copy it to keep it or to search it.

    A broken move raises BadRecord and leaves the cursor on the node before it.
    """

    def __init__(self, record: Record) -> None:
        record.check_setups()
        self.record = record
        self.game: Game = record.new_game()
        self.path: list[Node] = []  # from the root to `node`
        self._steps_before: list[int] = []  # the game's step count before each node of the path
        self._enter(record.root)

    @property
    def node(self) -> Node:
        return self.path[-1]

    @property
    def move_number(self) -> int:
        """How many moves the record has up to here, passes included."""
        return len(self.game.history)

    def forward(self) -> bool:
        """Step to the first child, if there is one."""
        if not self.node.children:
            return False
        self._enter(self.node.children[0])
        return True

    def back(self) -> bool:
        if len(self.path) == 1:
            return False
        self._leave(len(self.path) - 1)
        return True

    def to_end(self) -> Game:
        """Go on to the end of this line."""
        while self.forward():
            pass
        return self.game

    def go_to(self, node: Node) -> Game:
        path = node.path()
        pairs = enumerate(zip(path, self.path, strict=False))
        shared = next(
            (index for index, (new, old) in pairs if new is not old), min(len(path), len(self.path))
        )
        self._leave(shared)
        for later in path[shared:]:
            self._enter(later)
        return self.game

    def to_move_number(self, number: int) -> Game:
        """Go to just after that move of this line, or to the line's end if it is shorter."""
        if number < self.move_number:
            moves = [index for index, node in enumerate(self.path) if node.is_move]
            self._leave(moves[max(number, 0)])
        # Stones set up before the next move, as a handicap in the second node is, belong to the position.
        while self.node.children and (self.move_number < number or not self.node.children[0].is_move):
            self.forward()
        return self.game

    def find(self, move: str) -> Node | None:
        """Where the record goes on with this legal move, perhaps leaving out a forced pass."""
        return self.record.find_move(self.node, self.game.after([move]).history[-1])

    def play(self, move: str) -> Node:
        """Try a legal move from here, along the record if it has that move, or else as a new variation."""
        node = self.find(move)
        if node is None:
            node = self.node
            for turn in self.game.after([move]).history[self.move_number :]:
                node = self.record.add_move(node, turn)
        self.go_to(node)
        return node

    def _leave(self, depth: int) -> None:
        """Keep that many nodes of the path."""
        if depth < len(self.path):
            self.game.rewind(self._steps_before[depth])
            del self.path[depth:], self._steps_before[depth:]
            self._stay_over()

    def _enter(self, node: Node) -> None:
        game, before = self.game, len(self.game.steps)
        try:
            turn = self.record.turn(node)
            self._set_up(node)
            if turn:
                game.force(*turn)
            self._stay_over()
            self._mark_dead(node)
        except IllegalMove as error:
            game.rewind(before)
            number = self.move_number
            place = f"move {number + 1}" if node.is_move else f"the setup after move {number}"
            raise BadRecord(f"{self.record.source}, {place}: {error}") from None
        self.path.append(node)
        self._steps_before.append(before)

    def _set_up(self, node: Node) -> None:
        game, stones = self.game, self.record.stones(node)
        if not (stones or "PL" in node or node.parent is None):
            return
        to_move = _PLAYERS.get((node.get("PL") or "").strip().lower()[:1])
        if to_move is None:
            to_move = self._next_player(node, bool(stones))
        changes = any(game.position.stone(game.encode(move)) != stone for move, stone in stones.items())
        if changes or to_move != game.to_move:
            game.set_up(stones if changes else {}, to_move)

    def _stay_over(self) -> None:
        """Some servers end a game with three passes. Only in our own records does a third mean playing on."""
        last = [turn.move for turn in self.game.history[-3:]]
        if last == [PASS] * 3 and self.game.ends_with_count and not dialects.is_ours(self.record.root):
            self.game.position.passes = 2

    def _mark_dead(self, node: Node) -> None:
        """Stones inside the territory that a record marks are the ones its players agreed were dead."""
        game: Any = self.game
        if ("TB" in node or "TW" in node) and game.ends_with_count and game.is_over():
            with contextlib.suppress(IllegalMove):  # a damaged mark is no reason to refuse a game
                game.dead = [
                    move
                    for name, loser in (("TB", WHITE), ("TW", BLACK))
                    for move in self.record.points(node, name)
                    if game.position.stone(game.encode(move)) == loser
                ]

    def _next_player(self, node: Node, has_stones: bool) -> int:
        """Whose turn it is where the record does not say: the player who moves next, if one soon does."""
        for _, later in zip(range(8), node.onward(), strict=False):
            if later.is_move:
                return BLACK if "B" in later else WHITE
        return WHITE if has_stones and self.game.handicap and not self.game.history else self.game.to_move


def final_game(record: Record, partial: bool = False) -> Game:
    """The position at the end of the main line, or with `partial`, before its first broken move."""
    cursor = Cursor(record)
    try:
        cursor.to_end()
    except BadRecord:
        if not partial:
            raise
    return cursor.game
