"""The replay buffer: recent positions as the network sees them, with what it should have said."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...games import BLACK, Game, create, reward_for
from ..games import profile_of
from ..games.encoder import symmetries_of
from .selfplay import OWNED, PlayedGame

LARGEST = 40_000_000  # cells of all positions together, each of which takes about 24 bytes
SHARPNESS = 1.25  # the policy's target is visits to this power, as exploring spreads them over poor moves too
NEWER = 0.7  # below 1, draws lean to newer positions

# How much of a position's target comes from the next one's, and so in the end from the result: TD(λ).
VALUE_FROM_LATER, OWNERS_FROM_LATER = 0.7, 0.8


class Sample(NamedTuple):
    """For the player to move. As a batch, each field is an array of these."""

    planes: Any
    komi: Any
    policy: Any  # by cell, with the pass last
    value: Any
    owners: Any  # by cell; zeros in a game that has none


class Buffer:
    """Each size of board has a queue of its own, as a batch can hold only one."""

    def __init__(self, game: str) -> None:
        self.game = game
        self._queues: dict[tuple[int, ...], deque[Sample]] = {}
        self._ages: deque[tuple[int, ...]] = deque()
        self._cells = 0

    def add(self, record: PlayedGame) -> int:
        """Returns how many cells its positions have."""
        added = samples(create(self.game, **record["options"]), record)
        for sample in added:
            self._queues.setdefault(sample.planes.shape, deque()).append(sample)
            self._ages.append(sample.planes.shape)
            self._cells += sample.owners.size
        while self._cells > LARGEST:
            self._cells -= self._queues[self._ages.popleft()].popleft().owners.size
        return sum(sample.owners.size for sample in added)

    def batches(self, cells: int, generator: np.random.Generator) -> Iterator[Sample]:
        """Endless batches of about this many cells, each turned one of the eight ways."""
        pools = [list(queue) for queue in self._queues.values() if queue]
        weights = np.array([len(pool) * pool[0].owners.size for pool in pools])
        while True:
            pool = pools[generator.choice(len(pools), p=weights / weights.sum())]
            count = min(max(cells // pool[0].owners.size, 32), 256)
            drawn = (pool[int(len(pool) * place)] for place in generator.random(count) ** NEWER)
            yield _turned(Sample(*map(np.array, zip(*drawn, strict=True))), generator)


def _turned(batch: Sample, generator: np.random.Generator) -> Sample:
    shape = batch.planes.shape
    order = generator.choice(symmetries_of(*shape[2:]), shape[0])
    planes = np.take_along_axis(batch.planes.reshape(*shape[:2], -1), order[:, None, :-1], 2).reshape(shape)
    policy, owners = (
        np.take_along_axis(batch.policy, order, 1),
        np.take_along_axis(batch.owners, order[:, :-1], 1),
    )
    return batch._replace(planes=planes, policy=policy, owners=owners)


def samples(game: Game, record: PlayedGame) -> list[Sample]:
    """`game` is new, and gets the record's moves."""
    encoder, seen = profile_of(game).encoder(game), []
    outputs = {code: index for index, code in enumerate(encoder.codes.tolist())}
    for move in record["opening"]:
        game.force(game.to_move, move)
    for turn in record["turns"]:
        policy = np.zeros(len(outputs))
        for move, visits in turn["visits"].items():
            policy[outputs[game.encode(move)]] = visits**SHARPNESS
        planes = np.frombuffer(encoder.planes(game.position), np.uint8).reshape(encoder.shape)
        komi = encoder.komi(game, game.to_move)
        seen.append((game.to_move, planes, komi, (policy / policy.sum()).astype(np.float16)))
        game.force(game.to_move, turn["move"])

    found, value, owners = [], record["result"], record["owners"] and np.array(record["owners"])
    for turn, (mover, planes, komi, policy) in zip(record["turns"][::-1], seen[::-1], strict=True):
        # What follows an exploring move says little of this position.
        weight = 1.0 if turn["move"] == turn["best"] else 0.25
        value = _blend(reward_for(mover, turn["chances"]), value, weight * VALUE_FROM_LATER)
        owners = _blend(turn["owners"] and np.array(turn["owners"]), owners, weight * OWNERS_FROM_LATER)
        side = 1 if mover == BLACK else -1
        mine = np.zeros(len(policy) - 1) if owners is None else side * owners / OWNED
        found.append(Sample(planes, komi, policy, reward_for(mover, value), mine.astype(np.float16)))
    return found[::-1]


def _blend(now: Any, later: Any, share: float) -> Any:
    return later if now is None else now if later is None else now + share * (later - now)
