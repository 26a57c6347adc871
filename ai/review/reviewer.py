"""Searches every position of a game, and tests each move that looks like a mistake.

The fall in a player's chances from one search to the next is a poor measure: it holds the noise of two
searches, and a bias towards the side to move. So a fall only raises a suspicion. The position after the
move and the one after its best rival are then searched afresh, with the same side to move and the same
budget, several times over. The move is a mistake only if every one of these trials agrees.
"""

import random
import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...games import BadOption, Game, Turn, reward_for
from ..mcts.snapshot import Snapshot
from ..players.engine import Engine
from ..players.player import Control
from ..players.spec import Spec
from .findings import Mistake, Review

MIN_LOSS = 0.1  # of expected reward
TRIALS = 3
RIVALS = 4  # other moves looked into after a large fall
LINE_LENGTH = 8


class Stopped(Exception):
    """The control was stopped in the middle of a search, whose result is then worth nothing."""


class Verdict(NamedTuple):
    black_chances: float
    line: tuple[str, ...] = ()  # empty where the game is over
    choices: tuple[str, ...] = ()  # the engine's move, then the next most visited


class Reviewer:
    def __init__(self, spec: Spec, min_loss: float = MIN_LOSS, control: Control | None = None) -> None:
        if not spec.searches:
            raise BadOption(f"a review needs one of the tree searches, and {spec.name} is not one")
        self.spec, self.min_loss, self.control = spec, min_loss, control or Control()
        # Each search gets its own seed, or the trials would all be the same one.
        self._seeds = random.Random(spec.options.get("seed"))
        self._engine = Engine(spec.with_options(seed=None))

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
            verdict = self._judge(position)
            review.chances.append(round(verdict.black_chances, 3))
            if earlier and (mistake := self._test(*earlier, verdict.black_chances)):
                review.mistakes.append(mistake)
            earlier = turn and (position, turn, verdict)
            yield review.copy()

    def _test(self, position: Game, turn: Turn, verdict: Verdict, black_after: float) -> Mistake | None:
        color = turn.color
        fall = reward_for(color, verdict.black_chances) - reward_for(color, black_after)
        # After a large fall the engine's own favourite may be as bad, or be the very move that was played.
        choices = verdict.choices[: RIVALS + 1 if fall >= self.min_loss else 1]
        rivals = [move for move in choices if move != turn.move and not position.why_illegal(move)]
        if not rivals or fall < self.min_loss / 2:
            return None
        if len(rivals) > 1:
            rivals.sort(
                key=lambda move: -reward_for(color, self._judge(position.after([move])).black_chances)
            )
        played, better = position.copy(), position.after(rivals[:1])
        played.force(*turn)
        trials: list[tuple[float, float]] = []
        line = (rivals[0],)
        for _ in range(TRIALS):
            ours, theirs = self._judge(better), self._judge(played)
            trials.append((reward_for(color, theirs.black_chances), reward_for(color, ours.black_chances)))
            if trials[-1][1] - trials[-1][0] < self.min_loss / 2:
                return None
            line = (line[0], *ours.line)
        chances = (round(statistics.fmean(column), 3) for column in zip(*trials, strict=True))
        number = len(position.history) + 1
        mistake = Mistake(
            number, color, turn.move, next(chances), next(chances), _legal_start(position, line)
        )
        return mistake if mistake.loss >= self.min_loss else None

    def _judge(self, game: Game) -> Verdict:
        if game.is_over():
            return Verdict(game.result())
        self._engine.new_game(self._seeds.getrandbits(63))
        snapshot = self._engine.analyze(game, self.control)
        if self.control.stopped.is_set():
            raise Stopped
        choices = dict.fromkeys([snapshot.move, *(child.move for child in snapshot.children[: RIVALS + 1])])
        return Verdict(reward_for(game.to_move, _chances(snapshot)), tuple(snapshot.pv), tuple(choices))


def _chances(snapshot: Snapshot) -> float:
    """The mean over every simulation. The best move's own mean is the luckiest of many, and so too high."""
    if snapshot.best and snapshot.best.proof:
        return snapshot.best.proof.reward
    lost = {child.move for child in snapshot.children if child.proof and child.proof.outcome == "loss"}
    tried = [child for child in snapshot.children if child.visits and child.move not in lost]
    if not tried:
        return 0.5
    return statistics.fmean((child.chances or 0 for child in tried), [child.visits for child in tried])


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
