"""The review by an engine that gives a lead: one search for each position, several at a time.

Such a search is steady enough that a move's loss can be read from two of them: the lead that the best
other move keeps, and the lead that the next position's search finds.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice, pairwise
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from ...games import BLACK, PASS, Game, Turn, reward_for
from ...games.position import lead_for
from ..players.player import Control
from .findings import BLUNDER, Mistake, Review, gravity
from .judging import Analyst, Verdict, alternatives, judge, legal_start, positions

# A rival with this share of a search's visits has been searched well enough to show a small loss.
SEARCHED_SHARE = 0.3
RIVALS = 4  # the search's favourites, of which the first that is worth suggesting is used

Result = TypeVar("Result")


class Judged(NamedTuple):
    position: Game
    turn: Turn | None  # the move that was played there
    black: Verdict

    def outlook(self, color: int) -> tuple[float, float | None]:
        """That player's chances and lead."""
        chances, lead, _ = self.black
        return reward_for(color, chances), lead and lead_for(color, lead)


class PointsReviewer:
    """Each engine searches on a thread of its own. How many there are does not change the review."""

    def __init__(self, engines: Sequence[Analyst], seed: int, min_loss: float, control: Control) -> None:
        self._seed, self._min_loss, self._control = seed, min_loss, control
        self._workers = len(engines)
        self._idle: SimpleQueue[Analyst] = SimpleQueue()
        for engine in engines:
            self._idle.put(engine)

    def fill(self, review: Review, whole: Game, opening: Verdict) -> Iterator[Review]:
        """`opening` is Black's, from a search of the first position."""
        places, pool = positions(whole), ThreadPoolExecutor(self._workers)
        first = Judged(*next(places), opening)
        judged = _in_order(pool, (partial(self._visit, *place) for place in places), self._workers)
        pairs = pairwise(chain([first], judged))
        tested = _in_order(pool, (partial(self._test, *pair) for pair in pairs), self._workers)
        try:
            for (chances, lead, _), mistake in chain([(opening, None)], tested):
                if lead is not None:
                    review.leads[len(review.chances)] = round(lead, 2)
                review.chances.append(round(chances, 3))
                review.mistakes += [mistake] if mistake else []
                yield review.copy()
        except (KeyboardInterrupt, GeneratorExit):
            self._control.stop()  # or the searches under way would be waited for
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _visit(self, position: Game, turn: Turn | None) -> Judged:
        return Judged(position, turn, self._judge(position, BLACK))

    def _test(self, before: Judged, after: Judged) -> tuple[Verdict, Mistake | None]:
        return after.black, self._mistake(before, after)

    def _mistake(self, before: Judged, after: Judged) -> Mistake | None:
        position, turn, snapshot = before.position, before.turn, before.black.snapshot
        if not (turn and snapshot) or snapshot.move == turn.move == PASS:
            return None
        (hope, hoped_lead), (chances, lead) = before.outlook(turn.color), after.outlook(turn.color)
        # A count can differ from the engine's idea of which stones are dead, and that is no move's fault.
        if after.position.is_over() and (own := snapshot.child(turn.move)) and own.chances is not None:
            chances, lead = own.chances, own.lead
        if (fall := gravity(hope - chances, _lost(hoped_lead, lead))) < self._min_loss:
            return None
        favourites = chain([snapshot.move], (child.move for child in snapshot.children))
        if not (move := next(alternatives(position, turn.move, islice(favourites, RIVALS + 1)), None)):
            return None
        rival = snapshot.child(move)
        # A large fall may be a fight that the engine has only now understood, which the rival loses too.
        enough = SEARCHED_SHARE * snapshot.root_visits
        if rival and rival.chances is not None and rival.visits >= enough and fall < BLUNDER:
            best, best_lead, line = rival.chances, rival.lead, rival.pv
        else:
            best, best_lead, reply = self._judge(position.after([move]), turn.color)
            line = (move, *(reply.pv if reply else ()))
        number, line, points = len(position.history) + 1, legal_start(position, line), _lost(best_lead, lead)
        mistake = Mistake(number, turn.color, turn.move, round(chances, 3), round(best, 3), line, points)
        return mistake if gravity(mistake.loss, points) >= self._min_loss else None

    def _judge(self, game: Game, color: int) -> Verdict:
        engine = self._idle.get()
        try:
            engine.new_game(self._seed)
            return judge(engine, game, color, self._control)
        finally:
            self._idle.put(engine)


def _lost(better: float | None, played: float | None) -> float | None:
    return None if better is None or played is None else round(better - played, 1)


def _in_order(pool: Executor, jobs: Iterable[Callable[[], Result]], ahead: int) -> Iterator[Result]:
    """Unlike `pool.map` it runs only so far ahead, so two of these can share a pool."""
    pending: deque[Future[Result]] = deque()
    for job in jobs:
        pending.append(pool.submit(job))
        if len(pending) > ahead:
            yield pending.popleft().result()
    for future in pending:
        yield future.result()
