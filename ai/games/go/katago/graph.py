"""Turns a KataGo model into an ONNX graph that fits any size of board, in floats or in 8-bit integers.

Only the convolutions of the residual blocks use integers, and they are nearly all of the work. To scale
its numbers to 8 bits, each needs their range, which a graph in floats measures on some real positions.
"""

from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from .inputs import SUPERKO
from .model import GLOBALS, IDENTITY, MISH, PLANES, RELU, SILU, Block, Dense, Model, Norm, Pooling

# As in our own networks, with the lead besides. The second input is all 19 numbers, and not the komi alone.
INPUTS, OUTPUTS = ("planes", "komi"), ("logits", "value", "owners", "lead")
OPSET, IR_VERSION = 17, 8
LARGEST_WEIGHT = 63  # without VNNI, x86 sums pairs of products in 16 bits, which 127 could overflow


class Quantized(NamedTuple):
    """Bytes that stand for `(byte - zero) * scale`."""

    name: str
    scale: float
    zero: int


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, model: Model) -> None:
        self._nodes: list[Any] = []
        self._weights: list[Any] = []
        self.probes: list[str] = []  # further outputs
        self._assemble(model)

    def serialized(self, with_probes: bool = False) -> bytes:
        describe = helper.make_tensor_value_info
        inputs = [
            describe(INPUTS[0], TensorProto.UINT8, ["batch", PLANES, "height", "width"]),
            describe(INPUTS[1], TensorProto.FLOAT, ["batch", GLOBALS]),
        ]
        outputs = [describe(name, TensorProto.FLOAT, None) for name in (*OUTPUTS, *self.probes * with_probes)]
        graph = helper.make_graph(self._nodes, "katago", inputs, outputs, self._weights)
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION).SerializeToString()

    def _assemble(self, model: Model) -> None:
        planes = self.node("Cast", INPUTS[0], to=TensorProto.FLOAT)
        # Pooling tells the network the board's size, as (√area - 14) / 10.
        sides = self.node("Cast", self.node("Shape", INPUTS[0], start=2), to=TensorProto.FLOAT)
        self._size = self.node(
            "Mul", self.node("Sub", self.node("Sqrt", self.node("ReduceProd", sides)), 14.0), 0.1
        )
        trunk = self.to_each_point(self.conv(planes, model.stem), self.dense(INPUTS[1], model.stem_globals))
        for block in model.blocks:
            trunk = self.block(trunk, block)
        trunk = self.norm(trunk, model.tip)

        policy = model.policy
        pooled = self.pool(self.conv(trunk, policy.pooling.conv), policy.pooling)
        points = self.to_each_point(self.conv(trunk, policy.conv), self.dense(pooled, policy.pooling.dense))
        points = self.node("Flatten", self.conv(self.norm(points, policy.norm), policy.points[:1]))
        for layer in policy.passing:
            pooled = self.dense(pooled, layer)
        self.node("Concat", points, self.column(pooled, 0), axis=1, output="logits")

        value = model.value
        points = self.norm(self.conv(trunk, value.conv), value.norm)
        mean = self.node("Flatten", self.node("GlobalAveragePool", points))
        curve = self.node("Sub", self.node("Mul", self._size, self._size), 0.1)
        pooled = self.node(
            "Concat", mean, self.node("Mul", mean, self._size), self.node("Mul", mean, curve), axis=1
        )
        hidden = self.dense(pooled, value.hidden)
        # Only Japanese rules, which have no superko, let a game end with no result. It counts as a draw.
        impossible = self.node("Mul", self.column(INPUTS[1], SUPERKO), np.array([0.0, 0.0, 1e5]))
        outcome = self.node("Softmax", self.node("Sub", self.dense(hidden, value.outcome), impossible))
        reward = self.node("MatMul", outcome, np.array([1.0, 0.0, 0.5]))
        self.node("Min", reward, 1.0, output="value")
        lead = self.node("Mul", self.column(self.dense(hidden, value.scores), 2), model.lead_scale)
        decided = self.node("MatMul", outcome, np.array([1.0, 1.0, 0.0]))
        self.node("Mul", self.node("Squeeze", lead, np.array([1])), decided, output="lead")
        self.node("Flatten", self.node("Tanh", self.conv(points, value.ownership)), output="owners")

    def block(self, trunk: str, block: Block) -> str:
        if block.pooling:
            split = len(block.first_conv)
            both = self.norm_conv(
                trunk, block.first_norm, np.concatenate([block.first_conv, block.pooling.conv])
            )
            middle, side = (self.channels(both, *ends) for ends in ((0, split), (split, 2**31)))
            middle = self.to_each_point(
                middle, self.dense(self.pool(side, block.pooling), block.pooling.dense)
            )
        elif block.inner or block.last_norm.activation != RELU:
            middle = self.norm_conv(trunk, block.first_norm, block.first_conv)
            for inner in block.inner:
                middle = self.block(middle, inner)
        else:
            return self.node("Add", trunk, self.plain_pair(trunk, block))
        return self.node("Add", trunk, self.norm_conv(middle, block.last_norm, block.last_conv))

    def plain_pair(self, trunk: str, block: Block) -> str:
        """Two convolutions with only a norm and a ReLU between them. The norm is folded into the first."""
        scale, bias, _ = block.last_norm
        active = self.probe(self.norm(trunk, block.first_norm))
        middle = self.probe(self.node("Relu", self.conv(active, block.first_conv * _by_output(scale), bias)))
        return self.probe(self.conv(middle, block.last_conv))

    def norm_conv(self, points: str, norm: Norm, weights: np.ndarray) -> str:
        return self.probe(self.conv(self.probe(self.norm(points, norm)), weights))

    def probe(self, points: str) -> str:
        self.probes.append(points)
        return points

    # Layers.

    def conv(self, points: str, weights: np.ndarray, bias: np.ndarray | None = None) -> str:
        return self.node("Conv", points, weights, *([] if bias is None else [bias]), pads=_padding(weights))

    def norm(self, points: str, norm: Norm) -> str:
        scaled = self.node("Mul", points, norm.scale[:, None, None])
        return self.activation(self.node("Add", scaled, norm.bias[:, None, None]), norm.activation)

    def activation(self, values: str, kind: str) -> str:
        if kind == RELU:
            return self.node("Relu", values)
        if kind == SILU:
            return self.node("Mul", values, self.node("Sigmoid", values))
        if kind == MISH:
            # x · tanh(softplus(x)) is x · (2 / (1 + σ(-x)²) - 1), which onnxruntime runs far faster.
            small = self.node("Sigmoid", self.node("Neg", values))
            gate = self.node("Div", 2.0, self.node("Add", self.node("Mul", small, small), 1.0))
            return self.node("Mul", values, self.node("Sub", gate, 1.0))
        return values

    def dense(self, values: str, layer: Dense) -> str:
        values = self.node("MatMul", values, layer.matrix)
        return self.activation(
            values if layer.bias is None else self.node("Add", values, layer.bias), layer.activation
        )

    def pool(self, points: str, pooling: Pooling) -> str:
        points = self.norm(points, pooling.norm)
        mean, most = (
            self.node(kind, points, axes=[2, 3], keepdims=0) for kind in ("ReduceMean", "ReduceMax")
        )
        return self.node("Concat", mean, self.node("Mul", mean, self._size), most, axis=1)

    def to_each_point(self, points: str, values: str) -> str:
        return self.node("Add", points, self.node("Unsqueeze", values, np.array([2, 3])))

    def channels(self, values: str, first: int, end: int) -> str:
        return self.node("Slice", values, np.array([first]), np.array([end]), np.array([1]))

    def column(self, values: str, index: int) -> str:
        return self.channels(values, index, index + 1)

    def node(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """An input is the name of an earlier result, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        output = output or f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray) -> str:
        name = f"weights{len(self._weights)}"
        self._weights.append(
            numpy_helper.from_array(array.astype(np.float32) if array.dtype == float else array, name)
        )
        return name


class IntegerGraph(Graph):
    """`ranges` holds the least and the most of each channel, for each of a `Graph`'s probes in turn."""

    def __init__(self, model: Model, ranges: list[np.ndarray]) -> None:
        self._ranges = iter(ranges)
        super().__init__(model)

    def plain_pair(self, trunk: str, block: Block) -> str:
        """The first convolution's bytes go straight to the second. None is below zero, as after a ReLU."""
        scale, bias, _ = block.last_norm
        active, weights = self._quantized(trunk, block.first_norm, block.first_conv * _by_output(scale))
        span = next(self._ranges)
        even = _evening(span)
        middle = self._conv(active, weights / _by_output(even), bias / even, span / even)
        return self._floats(
            self._conv(middle, block.last_conv * even[:, None, None], None, next(self._ranges))
        )

    def norm_conv(self, points: str, norm: Norm, weights: np.ndarray) -> str:
        return self._floats(self._conv(*self._quantized(points, norm, weights), None, next(self._ranges)))

    def _quantized(self, points: str, norm: Norm, weights: np.ndarray) -> tuple[Quantized, np.ndarray]:
        span = next(self._ranges)
        if norm.activation == RELU:
            even = _evening(span)
            active = self.norm(points, Norm(norm.scale / even, norm.bias / even, IDENTITY))
            span, weights = span / even, weights * even[:, None, None]
        else:
            active = self.norm(points, norm)
        scale, zero = _scaling(span)
        return Quantized(self.node("QuantizeLinear", active, scale, np.uint8(zero)), scale, zero), weights

    def _conv(
        self, given: Quantized, weights: np.ndarray, bias: np.ndarray | None, span: np.ndarray
    ) -> Quantized:
        steps = np.abs(weights).max(axis=(1, 2, 3)).clip(1e-12) / LARGEST_WEIGHT
        if bias is not None:  # which must fit 32 bits
            steps = np.maximum(steps, np.abs(bias) / given.scale / 2**30)
        scale, zero = _scaling(span)
        name = self.node(
            "QLinearConv", given.name, given.scale, np.uint8(given.zero),
            (weights / _by_output(steps)).round().astype(np.int8), steps, np.zeros(len(steps), np.int8),
            scale, np.uint8(zero),
            *([] if bias is None else [(bias / steps / given.scale).round().astype(np.int32)]),
            pads=_padding(weights),
        )  # fmt: skip
        return Quantized(name, scale, zero)

    def _floats(self, given: Quantized) -> str:
        return self.node("DequantizeLinear", given.name, given.scale, np.uint8(given.zero))


def _scaling(span: np.ndarray) -> tuple[float, int]:
    low, high = min(float(span[0].min()), 0.0), max(float(span[1].max()), 1e-6)
    return (high - low) / 255, round(255 * -low / (high - low))


def _evening(span: np.ndarray) -> np.ndarray:
    """What to divide each channel by, so that a quiet one keeps some precision beside a loud one.

    The next weights are multiplied by the same, so the root shares the difficulty between them. This is
    SmoothQuant (Xiao and others, 2023).
    """
    most = max(float(span[1].max()), 1e-6)
    return np.sqrt((span[1] / most).clip(0.01))


def _by_output(factors: np.ndarray) -> np.ndarray:
    return factors[:, None, None, None]


def _padding(weights: np.ndarray) -> list[int]:
    return [side // 2 for side in weights.shape[2:]] * 2
