"""Searches every position of a game, and tests each move that looks like a mistake.

The fall in a player's chances from one search to the next is a poor measure: it holds the noise of two
searches, and a bias towards the side to move. So a fall only raises a suspicion. The position after the
move and the one after its best rival are then searched afresh, with the same side to move and the same
budget, several times over. The move is a mistake only if every one of these trials agrees.
"""

import random
import statistics
from collections.abc import Callable, Iterator

from ...games import BLACK, PASS, Game, Turn, reward_for
from ..mcts.snapshot import Snapshot
from ..players.factory import create_analyst
from ..players.player import Control
from ..players.spec import Spec
from .findings import BLUNDER, Mistake, Review

MIN_LOSS = 0.1  # of expected reward
TRIALS = 3
RIVALS = 4  # other moves looked into after a large fall
LINE_LENGTH = 8


class Stopped(Exception):
    """The control was stopped in the middle of a search, whose result is then worth nothing."""


class Reviewer:
    def __init__(self, spec: Spec, min_loss: float = MIN_LOSS, control: Control | None = None) -> None:
        self.spec, self.min_loss, self.control = spec, min_loss, control or Control()
        # Each search gets its own seed, or the trials would all be the same one.
        self._seeds = random.Random(spec.options.get("seed"))
        self._engine = create_analyst(spec.with_options(seed=None) if spec.searches else spec)

    def review(self, game: Game, on_compile: Callable[[], None] | None = None) -> Iterator[Review]:
        """The review so far, after each position of `game`. It ends early if the control is stopped."""
        review = Review(str(self.spec), len(game.history))
        with self._engine:
            self._engine.prepare(game, on_compile)
            try:
                yield from self._fill(review, game)
            except Stopped:
                return

    def _fill(self, review: Review, whole: Game) -> Iterator[Review]:
        earlier = None
        for position, turn in _positions(whole):
            chances, snapshot = self._judge(position, BLACK)
            review.chances.append(round(chances, 3))
            if earlier and (mistake := self._test(*earlier, chances)):
                review.mistakes.append(mistake)
            earlier = turn and snapshot and (position, turn, snapshot)
            yield review.copy()

    def _test(self, position: Game, turn: Turn, snapshot: Snapshot, black_after: float) -> Mistake | None:
        color = turn.color
        rivals = self._rivals(position, turn, snapshot, reward_for(color, black_after))
        if not rivals:
            return None
        if len(rivals) > 1:
            rivals.sort(key=lambda move: -self._judge(position.after([move]), color)[0])
        played, better = position.copy(), position.after(rivals[:1])
        played.force(*turn)
        trials: list[tuple[float, float]] = []
        reply = None
        for _ in range(TRIALS):
            (worse, _), (best, reply) = self._judge(played, color), self._judge(better, color)
            if best - worse < self.min_loss / 2:
                return None
            trials.append((worse, best))
        worse, best = (round(statistics.fmean(column), 3) for column in zip(*trials, strict=True))
        line = _legal_start(position, (rivals[0], *(reply.pv if reply else ())))
        mistake = Mistake(len(position.history) + 1, color, turn.move, worse, best, line)
        # Against a last pass, a hopeless invasion always has some chance in the playouts.
        least = max(self.min_loss, BLUNDER) if turn.move == PASS else self.min_loss
        return mistake if mistake.loss >= least else None

    def _rivals(self, position: Game, turn: Turn, snapshot: Snapshot, after: float) -> list[str]:
        """The moves that may be clearly better than the one played, which left its player `after`."""
        played = snapshot.child(turn.move)
        fall = _chances(snapshot) - after
        gap = (snapshot.chances or 0) - played.chances if played and played.chances is not None else 0
        if (fall < self.min_loss / 2 and gap < self.min_loss) or snapshot.move == turn.move == PASS:
            return []
        # After a large fall the engine's own favourite may be as bad, or be the very move that was played.
        others = snapshot.children[:RIVALS] if fall >= self.min_loss else ()
        moves = dict.fromkeys([snapshot.move, *(child.move for child in others)])
        # Playouts reward moves inside settled ground, which would make every last pass look wrong.
        return [
            move
            for move in moves
            if move != turn.move
            and not position.why_illegal(move)
            and move not in position.pointless_moves(move)
        ]

    def _judge(self, game: Game, color: int) -> tuple[float, Snapshot | None]:
        """That player's chances, and the search that gave them unless the game is over."""
        if game.is_over():
            return reward_for(color, game.result()), None
        self._engine.new_game(self._seeds.getrandbits(63))
        snapshot = self._engine.analyze(game, self.control)
        if self.control.stopped.is_set():
            raise Stopped
        return _chances(snapshot) if color == game.to_move else 1 - _chances(snapshot), snapshot


def _chances(snapshot: Snapshot) -> float:
    """The moves' results, weighted by their visits squared.

    The best move's alone is the luckiest of many, and a plain mean is dragged down by exploring.
    """
    if snapshot.best and snapshot.best.proof:
        return snapshot.best.proof.reward
    lost = {child.move for child in snapshot.children if child.proof and child.proof.outcome == "loss"}
    tried = [child for child in snapshot.children if child.visits and child.move not in lost]
    if not tried:
        return 0.5
    return statistics.fmean((child.chances or 0 for child in tried), [child.visits**2 for child in tried])


def _positions(whole: Game) -> Iterator[tuple[Game, Turn | None]]:
    """The position before each move, with that move's player to move, and then the last one."""
    game = whole.copy()
    game.rewind(0)
    for step in whole.steps:
        if isinstance(step, Turn):
            position = game.copy()
            if position.to_move != step.color:  # a forced pass was left out, or one colour moved twice
                position.set_up({}, step.color)
            yield position, step
            game.force(*step)
        else:
            game.set_up(*step)
    yield game, None


def _legal_start(position: Game, line: tuple[str, ...]) -> tuple[str, ...]:
    """As much of the line as is worth showing. Deep in its tree, a search may overlook superko."""
    game = position.copy()
    for length, move in enumerate(line[:LINE_LENGTH]):
        if game.why_illegal(move):
            return line[:length]
        game.play(move)
    return line[:LINE_LENGTH]
