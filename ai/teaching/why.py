"""Answers to "why not my move?" and "why not the move with the best Q?"."""

import dataclasses
import math
from typing import Any, NamedTuple

from ...games import Game, IllegalMove, Turn, reward_for
from ...games.text import plural
from ..mcts.budget import Control, spend
from ..mcts.snapshot import Snapshot
from ..players.engine import considerate_move
from .lab import Lab
from .positions import AnyGame, after, is_over, label
from .truth import OUTCOMES

SLIGHT = 0.02  # a difference in chances that is too small to matter


class Judgement(NamedTuple):
    """A move, judged by a search of the position that it leads to."""

    move: Any
    chances: float  # of the player who makes it
    certain: str | None  # "win", "draw" or "loss", if that is proven
    line: tuple[Any, ...]  # the best play after it
    error: float  # the most that the standard error of `chances` can be


class Answer(NamedTuple):
    mine: Judgement
    engines: Judgement  # the move that the engine prefers, which may be the same

    @property
    def cost(self) -> float:
        return self.engines.chances - self.mine.chances

    @property
    def noise(self) -> float:
        """A cost this small may be no more than luck."""
        return max(SLIGHT, 2 * math.hypot(self.mine.error, self.engines.error))


def why_not(lab: Lab, move: Any, sims: int, control: Control | None = None) -> Answer:
    """Search after this move and after the engine's, equally long, so that the two compare fairly."""
    if isinstance(lab.game, Game) and (reason := lab.game.why_illegal(move)):
        raise IllegalMove(f"{move} is illegal: {reason}")
    searched = lab.search.finished or lab.snapshot().root_visits >= sims
    here = lab.snapshot() if searched else _search(lab, lab.game, sims, control)
    favourite = considerate_move(lab.game, here) if isinstance(lab.game, Game) else here.move
    mine = _judge(lab, move, sims, control)
    return Answer(mine, mine if favourite == move else _judge(lab, favourite, sims, control))


def before_playing(game: Game, move: str) -> Game | None:
    """The position before this move, if it is either side's latest."""
    for back in range(1, min(2, len(game.steps)) + 1):
        step = game.steps[-back]
        if isinstance(step, Turn) and step.move == move and game.why_illegal(move):
            earlier = game.copy()
            earlier.rewind(len(game.steps) - back)
            return earlier if earlier.to_move == step.color else None
    return None


def _judge(lab: Lab, move: Any, sims: int, control: Control | None) -> Judgement:
    mover, game = lab.game.to_move, after(lab.game, [move])
    if is_over(game):
        chances = reward_for(mover, game.result())
        return Judgement(move, chances, OUTCOMES[chances], (), 0)
    found = _search(lab, game, sims, control)
    chances = reward_for(mover, reward_for(game.to_move, 0.5 if found.chances is None else found.chances))
    # A proven draw says only that the other moves may be no better.
    certain = (
        found.best and found.best.proof and (chances != 0.5 or all(each.proof for each in found.children))
    )
    error = 0.0 if certain else _error(found.best.visits if found.best else 0)
    return Judgement(move, chances, OUTCOMES[chances] if certain else None, tuple(found.pv), error)


def _error(visits: int) -> float:
    """The most that the standard error of a mean of rewards from 0 to 1 can be."""
    return 0.5 / math.sqrt(max(visits, 1))


def _search(lab: Lab, game: AnyGame, sims: int, control: Control | None) -> Snapshot:
    search = lab.new_search(game)
    search.tune(dataclasses.replace(search.settings, sims=sims))
    return spend(search, Control(stopped=control.stopped) if control else Control())


def disagreement(snapshot: Snapshot) -> str | None:
    """One line on why the move that would be played lacks the best Q, or else the most visits, if it does."""
    best = snapshot.best
    tried = [child for child in snapshot.children if child.q is not None]
    if not best or not tried:
        return None
    leader, rival = tried[0], max(tried, key=lambda child: child.q or 0)
    for_its_q = best.visits < leader.visits and best.merit > leader.merit  # as under `final=q`
    if round(rival.q or 0, 2) <= round(best.q or 0, 2):
        if not for_its_q or best.proof or leader.proof:
            return None
        return f"{label(leader.move)} has the most visits, but {label(best.move)} is played for its better Q."
    start, name = f"{label(rival.move)} has the best Q, but", label(best.move)
    if best.proof:
        return f"{start} {name} is a proven {best.proof.outcome}, and a proof beats any average."
    if rival.proof:
        return f"{start} it is a proven {rival.proof.outcome}, and a proof beats any average."
    if rival.merit < best.merit:
        return f"{start} {name} is ahead with the search's whim or handicap allowance."
    if rival.visits >= best.visits or not (best is leader or for_its_q):
        return f"{start} this engine does not always play its most visited move."
    visits = f"{plural(rival.visits, 'visit')} to {name}'s {best.visits:,}"
    if (rival.q or 0) - (best.q or 0) < 2 * _error(rival.visits):
        return f"{start} on {visits} it may just be lucky."
    return f"{start} it rose late: {visits}. Run on."
