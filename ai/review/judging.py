"""What one search says of a position, and the positions and moves that a review asks about."""

import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...games import Game, Turn, reward_for
from ...games.position import lead_for
from ..mcts.snapshot import Snapshot
from ..players.engine import Engine
from ..players.external.gtp import GtpPlayer
from ..players.player import Control

LINE_LENGTH = 8

Analyst = Engine | GtpPlayer


class Stopped(Exception):
    """The control was stopped in the middle of a search, whose result is then worth nothing."""


class Verdict(NamedTuple):
    """For one player."""

    chances: float
    lead: float | None
    snapshot: Snapshot | None  # None if the game is over


def judge(engine: Analyst, game: Game, color: int, control: Control) -> Verdict:
    """A finished game is counted, and any other searched."""
    if game.is_over():
        margin = game.margin()
        return Verdict(reward_for(color, game.result()), margin and lead_for(color, margin), None)
    snapshot = engine.analyze(game, control)
    if control.stopped.is_set():
        raise Stopped
    chances, lead = mean_chances(snapshot), snapshot.lead
    if color == game.to_move:
        return Verdict(chances, lead, snapshot)
    return Verdict(1 - chances, lead and -lead, snapshot)


def mean_chances(snapshot: Snapshot) -> float:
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


def positions(whole: Game) -> Iterator[tuple[Game, Turn | None]]:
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


def alternatives(position: Game, played: str, moves: Iterable[str]) -> Iterator[str]:
    """Those worth suggesting. A move inside settled ground would make every last pass look wrong."""
    for move in dict.fromkeys(moves):
        if move != played and not position.why_illegal(move) and move not in position.pointless_moves(move):
            yield move


def legal_start(position: Game, line: tuple[str, ...]) -> tuple[str, ...]:
    """As much of the line as is worth showing. Deep in its tree, a search may overlook superko."""
    game = position.copy()
    for length, move in enumerate(line[:LINE_LENGTH]):
        if game.why_illegal(move):
            return line[:length]
        game.play(move)
    return line[:LINE_LENGTH]
