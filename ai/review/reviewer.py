"""Searches every position of a game, and tests each move that looks like a mistake.

The fall in a player's chances from one search to the next is a poor measure: it holds the noise of two
searches, and a bias towards the side to move. So a fall only raises a suspicion. The position after the
move and the one after its best rival are then searched afresh, with the same side to move and the same
budget, several times over. The move is a mistake only if every one of these trials agrees.
An engine that gives a lead needs none of that, and its review is left to `points`.
"""

import random
import statistics
from collections.abc import Callable, Iterator

from ...games import BLACK, PASS, Game, Turn, reward_for
from ..mcts.snapshot import Snapshot
from ..players.engine import Engine
from ..players.factory import create_analyst
from ..players.player import Control
from ..players.presets import available_cores
from ..players.spec import Spec
from .findings import BLUNDER, Mistake, Review
from .judging import Analyst, Stopped, Verdict, alternatives, judge, legal_start, mean_chances, positions
from .points import PointsReviewer

MIN_LOSS = 0.1  # of expected reward
TRIALS = 3
RIVALS = 4  # other moves looked into after a large fall
MOST_SEARCHES = 8  # at a time; their trees are mostly Python, which runs on one core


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
        for position, turn in positions(whole):
            chances, lead, snapshot = verdict = self._judge(position, BLACK)
            if snapshot and lead is not None and not review.chances:
                yield from self._in_points(whole).fill(review, whole, verdict)
                return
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
            rivals.sort(key=lambda move: -self._judge(position.after([move]), color).chances)
        played, better = position.copy(), position.after(rivals[:1])
        played.force(*turn)
        trials: list[tuple[float, float]] = []
        reply = None
        for _ in range(TRIALS):
            (worse, _, _), (best, _, reply) = self._judge(played, color), self._judge(better, color)
            if best - worse < self.min_loss / 2:
                return None
            trials.append((worse, best))
        worse, best = (round(statistics.fmean(column), 3) for column in zip(*trials, strict=True))
        line = legal_start(position, (rivals[0], *(reply.pv if reply else ())))
        mistake = Mistake(len(position.history) + 1, color, turn.move, worse, best, line)
        # Against a last pass, a hopeless invasion always has some chance in the playouts.
        least = max(self.min_loss, BLUNDER) if turn.move == PASS else self.min_loss
        return mistake if mistake.loss >= least else None

    def _rivals(self, position: Game, turn: Turn, snapshot: Snapshot, after: float) -> list[str]:
        """The moves that may be clearly better than the one played, which left its player `after`."""
        played = snapshot.child(turn.move)
        fall = mean_chances(snapshot) - after
        gap = (snapshot.chances or 0) - played.chances if played and played.chances is not None else 0
        if (fall < self.min_loss / 2 and gap < self.min_loss) or snapshot.move == turn.move == PASS:
            return []
        # After a large fall the engine's own favourite may be as bad, or be the very move that was played.
        others = snapshot.children[:RIVALS] if fall >= self.min_loss else ()
        return list(alternatives(position, turn.move, [snapshot.move, *(child.move for child in others)]))

    def _judge(self, game: Game, color: int) -> Verdict:
        if not game.is_over():
            self._engine.new_game(self._seeds.getrandbits(63))
        return judge(self._engine, game, color, self.control)

    def _in_points(self, game: Game) -> PointsReviewer:
        """Our own search is run on every core. Another program is left to use them as it likes."""
        engines: list[Analyst] = [self._engine]
        if isinstance(self._engine, Engine):
            count = min(MOST_SEARCHES, available_cores() // self._engine.settings(game).threads)
            engines += [Engine(self._engine.spec) for _ in range(count - 1)]
        return PointsReviewer(engines, self._seeds.getrandbits(63), self.min_loss, self.control)
