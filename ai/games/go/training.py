"""Fits the priors of `guided` in Go to the searches that `mctsplay train go` has stored."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

import numpy as np

from ....games import Go
from ....games.go.position import GoPosition
from ....games.native import I16, Array, Struct, compiled, struct
from ....games.position import PASS_CODE, Moves
from . import features
from .features import CONTENTS, MOST_ROWS, ROWS, WINDOW
from .guide import HIDDEN, GoGuide, new_guide

Weights = dict[str, np.ndarray]

# Natural logarithms of how much likelier each fact makes a move, before any learning.
RULES_OF_THUMB = {
    features.PASSING: (0, -3, -1.5),
    features.STEPS: (0, 1.1, 1.0, 0.4, 0.1, 0),
    features.LAST_DISTANCE: (0, 0, 0.5, 0.6, 0.5, 0.4, 0.3, 0.3, 0.2, 0.1),
    features.PREVIOUS_DISTANCE: (0, 0, 0.5, 0.5, 0.5, 0.4, 0.3, 0.2, 0.1),
    features.EDGES: (-3.5,) + (-2.0,) * 5 + (-1.2,) * 2 + (-0.6,) * 4 + (0.5,) * 12 + (0.1,) * 12,
    features.OWNER: (-2.0, -0.6, 0, 0.3, 0.5, 0.4, 0, -0.8, -2.5),
    features.LIBERTIES: (0, -2.5, -0.2, 0.1, 0.1),
    features.ENEMY_LIBERTIES: (-1, -1, 0, 0.1, 0.2),
    features.CAPTURED: (0, 1.2, 1.6, 2.0, 2.0),
    features.RESCUED: (0, 1.5, 2.5, 3.0, 3.0, 0, -1.5, -1.5, -1.5, -1.5),
    features.ATARI: (0, 0.7, 0.9, 1.0, 1.0, 0, 1.4, 1.8, 2.0, 2.0),
    features.SHORT: (0, 0.4, 0.7, 0.8, 0.8),
    features.SHAPE: (0, 1.0),
}


def first_weights() -> Weights:
    direct = np.zeros(ROWS, np.float32)
    for start, values in RULES_OF_THUMB.items():
        direct[start : start + len(values)] = values
    hidden = np.random.default_rng(0).normal(0, 0.15, (ROWS, HIDDEN)).astype(np.float32)
    return {"direct": direct, "hidden": hidden, "output": np.zeros(HIDDEN, np.float32)}


class Example(NamedTuple):
    rows: np.ndarray  # moves × MOST_ROWS, padded with row 0
    target: np.ndarray  # by move; sums to 1


@struct
class Table(Struct):
    rows: Annotated[Array[I16], (PASS_CODE + 1) * MOST_ROWS]


@compiled
def _tabulate(guide: GoGuide, position: GoPosition, moves: Moves, table: Table) -> None:
    guide.start(position)
    guide.look(position)
    position.list_moves(moves)
    for index in range(moves.count):
        guide.describe(moves.codes[index])
        for place in range(guide.features.row_count):
            table.rows[index * MOST_ROWS + place] = guide.features.rows[place]


def examples(record: dict[str, Any], sharpness: float) -> Iterator[Example]:
    """From a game of self-play. Each target is the visits raised to the power of `sharpness`."""
    game = Go(**record["options"]).after(record["opening"])
    guide = new_guide(game)
    for turn in record["turns"]:
        moves, table = Moves(), Table()
        _tabulate(guide, game.position, moves, table)
        visits = [turn["visits"].get(game.decode(moves.codes[index]), 0) for index in range(moves.count)]
        target = np.array(visits, np.float32) ** sharpness
        rows = np.frombuffer(bytes(table), np.int16).reshape(-1, MOST_ROWS)[: moves.count]
        yield Example(rows.copy(), target / target.sum())
        game.force(game.to_move, turn["move"])


def symmetries() -> np.ndarray:
    """For each of the board's eight, what every row becomes."""
    tables = np.tile(np.arange(ROWS, dtype=np.int16), (8, 1))
    for number, table in enumerate(tables):
        for index, (x, y) in enumerate(WINDOW):
            x, y = (y, x) if number & 4 else (x, y)
            turned = WINDOW.index((-x if number & 1 else x, -y if number & 2 else y))
            table[index * CONTENTS + 1 : (index + 1) * CONTENTS] = turned * CONTENTS + np.arange(1, CONTENTS)
    return tables


def gradients(weights: Weights, batch: list[Example]) -> tuple[float, Weights]:
    """The mean cross-entropy of the priors against the targets, and its gradient."""
    rows, target = (
        np.concatenate([each.rows for each in batch]),
        np.concatenate([each.target for each in batch]),
    )
    counts = np.array([len(each.target) for each in batch])
    starts = np.cumsum(counts) - counts
    facts = np.zeros((len(rows), ROWS), np.float32)
    np.put_along_axis(facts, rows, 1, axis=1)
    facts[:, 0] = 0
    active = np.maximum(facts @ weights["hidden"], 0)
    scores = facts @ weights["direct"] + active @ weights["output"]
    priors = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), counts))
    priors /= np.repeat(np.add.reduceat(priors, starts), counts)
    error = (priors - target) / len(batch)
    hidden = facts.T @ (np.outer(error, weights["output"]) * (active > 0))
    loss = -float(target @ np.log(priors + 1e-12)) / len(batch)
    return loss, {"direct": error @ facts, "hidden": hidden, "output": error @ active}


def descend(data: list[Example], epochs: int, report: Callable[[str], None] = print) -> Weights:
    """Adam with weight decay, from the rules of thumb. The last few games are held out."""
    chance, turns = np.random.default_rng(0), symmetries()
    kept = max(len(data) * 19 // 20, len(data) - 2000)
    training, held_out = data[:kept], data[kept:]
    weights = first_weights()
    mean, square = ({name: np.zeros_like(array) for name, array in weights.items()} for _ in range(2))
    for epoch in range(epochs):
        report(f"epoch {epoch}: held-out loss {gradients(weights, held_out)[0]:.4f}")
        batches = np.array_split(chance.permutation(len(training)), len(training) // 32 + 1)
        for number, batch in enumerate(batches):
            rate = 0.006 * (1 - (epoch + number / len(batches)) / epochs)
            turned = [Example(chance.choice(turns)[training[i].rows], training[i].target) for i in batch]
            for name, gradient in gradients(weights, turned)[1].items():
                mean[name] += 0.1 * (gradient - mean[name])
                square[name] += 0.01 * (gradient**2 - square[name])
                decay = 0.02 * weights[name] * (name != "direct")
                weights[name] -= rate * (mean[name] / (np.sqrt(square[name]) + 1e-4) + decay)
    report(f"final: held-out loss {gradients(weights, held_out)[0]:.4f}")
    return weights
