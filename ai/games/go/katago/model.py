"""Reads the layers of a KataGo network from its file.

The file is gzip. It holds words separated by white space, in the order in which the layers run. Weights
are more such words in a `.txt.gz`. In a `.bin.gz`, each array is `@BIN@` and then little-endian floats.
"""

import math
import re
from typing import NamedTuple

import numpy as np

PLANES, GLOBALS = 22, 19  # the inputs
VERSIONS = range(8, 18)  # of the format; earlier ones have other inputs
DEEPEST = 4  # blocks inside blocks; real networks have two levels
ACTIVATIONS = ("ACTIVATION_IDENTITY", "ACTIVATION_RELU", "ACTIVATION_MISH", "ACTIVATION_SILU")
IDENTITY, RELU, MISH, SILU = ACTIVATIONS

WORD = re.compile(rb"\s*(\S{1,200})")
BINARY = re.compile(rb"\s*@BIN@")


class Unsupported(ValueError):
    """A sound file, of a kind that we do not run."""


class Norm(NamedTuple):
    """Batch normalisation, reduced to a scale and a bias for each channel, and then an activation."""

    scale: np.ndarray
    bias: np.ndarray
    activation: str


class Dense(NamedTuple):
    matrix: np.ndarray  # inputs × outputs
    bias: np.ndarray | None = None
    activation: str = IDENTITY


class Pooling(NamedTuple):
    """A branch that sums up the whole board, and adds what it finds to each point of the main branch."""

    conv: np.ndarray  # outputs × inputs × height × width, as is each convolution
    norm: Norm
    dense: Dense


class Block(NamedTuple):
    """A residual block. Between its two convolutions there may be pooling, or further blocks."""

    first_norm: Norm
    first_conv: np.ndarray
    pooling: Pooling | None
    inner: "list[Block]"
    last_norm: Norm
    last_conv: np.ndarray


class PolicyHead(NamedTuple):
    conv: np.ndarray
    pooling: Pooling
    norm: Norm
    points: np.ndarray
    passing: list[Dense]


class ValueHead(NamedTuple):
    conv: np.ndarray
    norm: Norm
    hidden: Dense
    outcome: Dense  # the logits of a win, a loss and no result
    scores: Dense  # the third is the lead
    ownership: np.ndarray


class Model(NamedTuple):
    lead_scale: float
    stem: np.ndarray
    stem_globals: Dense
    blocks: list[Block]
    tip: Norm
    policy: PolicyHead
    value: ValueHead


class Reader:
    """Each method reads one thing, and raises ValueError if it is not there."""

    def __init__(self, content: bytes) -> None:
        self._content, self._at = content, 0
        self.word()
        self.version = self.count()

    def model(self) -> Model:
        if self.version not in VERSIONS:
            age = "old" if self.version < VERSIONS[0] else "new"
            raise Unsupported(f"its format, version {self.version}, is too {age}")
        if (self.count(), self.count()) != (PLANES, GLOBALS):
            raise Unsupported("it has other inputs than a network for Go")
        lead_scale = [float(self.word()) for _ in range(7)][3] if self.version >= 13 else 20.0
        if self.version >= 15 and self.counts(8)[0]:
            raise Unsupported("it imitates human players, and needs their ranks")
        self.word()
        blocks = self.counts(6)[0]
        if self.version >= 15 and self.counts(6)[0]:
            raise Unsupported("it uses RMS normalisation")
        trunk = self.conv(), Dense(self.matrix()), self.blocks(blocks, 0), self.norm()
        return Model(lead_scale, *trunk, self.policy_head(), self.value_head())

    def blocks(self, count: int, depth: int) -> list[Block]:
        if depth > DEEPEST:
            raise ValueError("its blocks nest too deeply")
        return [self.block(depth) for _ in range(count)]

    def block(self, depth: int) -> Block:
        kind = self.word()
        if kind.startswith("transformer"):
            raise Unsupported("it is a transformer")
        if kind not in ("ordinary_block", "gpool_block", "nested_bottleneck_block"):
            raise ValueError(f"{kind[:40]!r} is no kind of block")
        self.word()
        nested = self.count() if kind == "nested_bottleneck_block" else 0
        first = self.norm(), self.conv(), self.pooling() if kind == "gpool_block" else None
        return Block(*first, self.blocks(nested, depth + 1), self.norm(), self.conv())

    def policy_head(self) -> PolicyHead:
        self.word()
        self.counts(4 * (self.version >= 17))
        layers = self.conv(), self.pooling(), self.norm(), self.conv()
        if self.version < 15:
            return PolicyHead(*layers, [Dense(self.matrix())])
        return PolicyHead(
            *layers, [Dense(self.matrix(), self.bias(), self.activation()), Dense(self.matrix())]
        )

    def value_head(self) -> ValueHead:
        self.word()
        self.counts(3 * (self.version >= 17))
        conv, norm, hidden = self.conv(), self.norm(), Dense(self.matrix(), self.bias(), self.activation())
        outcome, scores = (Dense(self.matrix(), self.bias()) for _ in range(2))
        return ValueHead(conv, norm, hidden, outcome, scores, self.conv())

    # Layers. Each begins with its name.

    def pooling(self) -> Pooling:
        return Pooling(self.conv(), self.norm(), Dense(self.matrix()))

    def conv(self) -> np.ndarray:
        self.word()
        *shape, down, across = self.counts(6)
        if (down, across) != (1, 1):
            raise Unsupported("it has dilated convolutions")
        return self.floats(*shape).transpose(3, 2, 0, 1)

    def norm(self) -> Norm:
        self.word()
        channels, epsilon, (has_scale, has_bias) = self.count(), float(self.word()), self.counts(2)
        mean, variance = self.floats(channels), self.floats(channels) + epsilon
        if not variance.min() > 0:
            raise ValueError("a variance is not above 0")
        scale = (self.floats(channels) if has_scale else 1) / np.sqrt(variance)
        bias = (self.floats(channels) if has_bias else 0) - mean * scale
        return Norm(scale, bias, self.activation())

    def activation(self) -> str:
        self.word()
        kind = self.word() if self.version >= 11 else RELU
        if kind not in ACTIVATIONS:
            raise Unsupported(f"it uses {kind[:40]!r}")
        return kind

    def matrix(self) -> np.ndarray:
        self.word()
        return self.floats(*self.counts(2))

    def bias(self) -> np.ndarray:
        self.word()
        return self.floats(self.count())

    # Words.

    def word(self) -> str:
        if not (found := WORD.match(self._content, self._at)):
            raise ValueError("it ends too soon")
        self._at = found.end()
        return found[1].decode("latin-1")

    def count(self) -> int:
        word = self.word()
        if not (word.isascii() and word.isdigit()):
            raise ValueError(f"{word[:40]!r} stands where a size should")
        return int(word)

    def counts(self, how_many: int) -> list[int]:
        return [self.count() for _ in range(how_many)]

    def floats(self, *shape: int) -> np.ndarray:
        size = math.prod(shape)
        if not 0 < size <= len(self._content) - self._at:
            raise ValueError("a layer's size does not fit the file")
        if marker := BINARY.match(self._content, self._at):
            self._at = marker.end() + 4 * size
            if self._at > len(self._content):
                raise ValueError("it ends too soon")
            values = np.frombuffer(self._content, "<f4", size, marker.end())
        else:
            values = np.array([self.word() for _ in range(size)], np.float32)
        if not np.isfinite(values).all():
            raise ValueError("a weight is not a number")
        return values.reshape(shape)
