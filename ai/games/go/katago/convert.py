"""Makes a KataGo file into an ONNX network that `puct` can run."""

import gzip
import io
import itertools
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from .....games import Go, UserError
from .graph import INPUTS, Graph, IntegerGraph
from .inputs import KataGoEncoder
from .model import Model, Reader, Unsupported

LARGEST = 2**30  # bytes, once unpacked; the largest real network has under a third of that
# The games on which the range of each layer's numbers is measured, and how many positions of each.
CALIBRATION: tuple[tuple[dict[str, Any], int], ...] = (
    ({"size": 9}, 16),
    ({"size": 9, "rules": "japanese", "handicap": 3}, 12),
    ({"size": 13, "rules": "aga", "komi": 30}, 10),
    ({"size": 19, "rules": "japanese"}, 8),
    ({"size": 19, "handicap": 6}, 6),
    ({"size": 19, "rules": "tromp-taylor", "handicap": 9, "komi": -40}, 4),
)
HEADROOM = 1.6  # a number beyond its range is cut off, which does far more harm than coarser steps


def convert(
    content: bytes, start: Callable[[bytes], Any], in_integers: bool, report: Callable[[float], None]
) -> bytes:
    """`start` opens an ONNX network, and `report` is told what share of the work is done."""
    model = read_model(content)
    graph = Graph(model)
    if not (session := start(graph.serialized(with_probes=True))):
        raise UserError("is damaged: its layers do not fit together")
    ranges = _calibrate(session, graph.probes, report)
    return (IntegerGraph(model, ranges) if in_integers else graph).serialized()


def read_model(content: bytes) -> Model:
    try:
        if content.startswith(b"\x1f\x8b"):  # a browser may have unpacked it
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST + 1)
        if len(content) > LARGEST:
            raise Unsupported(f"it unpacks to over {LARGEST // 2**20:,} MiB")
        return Reader(content).model()
    except Unsupported as reason:
        raise UserError(f"is a kind of KataGo network that mctsplay does not run: {reason}") from None
    except (ValueError, OSError, EOFError, zlib.error) as reason:
        raise UserError(f"is damaged, or is not a KataGo network: {reason}") from None


def _calibrate(session: Any, probes: list[str], report: Callable[[float], None]) -> list[np.ndarray]:
    """The network plays itself. Several moves are drawn from each look, which also gives it some bad ones."""
    chance, seen = np.random.default_rng(0), []
    work, done = sum(options["size"] ** 2 * looks for options, looks in CALIBRATION), 0
    for options, looks in CALIBRATION:
        game = Go(**options)
        encoder, points = KataGoEncoder(game), game.width**2
        for _ in range(looks):
            planes, numbers = encoder.encode(game.copy(), game.position, list)
            inputs = (
                np.frombuffer(planes, np.uint8).reshape(1, *encoder.shape),
                np.array([numbers], np.float32),
            )
            try:
                logits, *layers = session.run(["logits", *probes], dict(zip(INPUTS, inputs, strict=True)))
            except Exception:  # onnxruntime's errors share no base class
                raise UserError("is damaged: its layers do not fit together") from None
            seen.append([(layer.min((0, 2, 3)), layer.max((0, 2, 3))) for layer in layers])
            drawn = np.argsort(-logits[0, :points] - chance.gumbel(size=points))
            moves = (game.decode(code) for code in encoder.codes[drawn])
            for move in itertools.islice(
                (move for move in moves if not game.why_illegal(move)), points * 5 // 4 // looks
            ):
                game.play(move)
            done += points
            report(done / work)
    ranges = [np.array(layer) for layer in zip(*seen, strict=True)]
    if not all(np.isfinite(layer).all() for layer in ranges):
        raise UserError("is damaged: its answers are not numbers")
    return [HEADROOM * np.stack([layer[:, 0].min(0), layer[:, 1].max(0)]) for layer in ranges]
