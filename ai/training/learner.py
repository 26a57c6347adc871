"""Gradient descent on the model, its checkpoints, and its export to ONNX."""

import io
import logging
import warnings
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel

from ...games import Game
from ..games import profile_of
from ..networks import file
from .buffer import Sample
from .model import Model

KERNEL_RATE, OTHER_RATE, DECAY = 0.008, 0.002, 0.04
WARM_UP, RECENT = 20, 30  # steps
VALUE_WEIGHT, OWNERS_WEIGHT = 2.0, 4.0  # beside the policy's 1
LONGEST_AVERAGE = 300  # steps


class Losses(NamedTuple):
    policy: float  # cross-entropy
    value: float  # mean squared error, and so is the next
    owners: float


def _average(mean: Tensor, newest: Tensor, steps: Any) -> Tensor:
    """Of the last tenth of the steps. It does what a falling rate would, whenever the run ends."""
    return mean.lerp(newest, 1 / min(1 + int(steps) / 10, LONGEST_AVERAGE))


class Learner:
    def __init__(self, game: Game, blocks: int, channels: int, seed: int, threads: int) -> None:
        torch.manual_seed(seed)
        torch.set_num_threads(threads)
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self._game, self._planes = game.name, profile_of(game).encoder(game).count
        self._model = Model(self._planes, blocks, channels).to(self.device)
        self._averaged = AveragedModel(self._model, avg_fn=_average)
        named = dict(self._model.named_parameters())
        kernels = [named.pop(name) for name in list(named) if name.endswith("kernels")]
        self._optimisers = (
            torch.optim.Muon(kernels, KERNEL_RATE, DECAY, momentum=0.9),
            torch.optim.AdamW(named.values(), OTHER_RATE, weight_decay=DECAY),
        )
        self._program: Any = None
        self._blank = Model(self._planes, blocks, channels).eval()
        self.losses = Losses(0.0, 0.0, 0.0)  # of recent steps
        self.cells = 0  # learned from so far, counting each time
        self.cells_covered = 0  # of the games' cells, those that have had their passes

    def step(self, batch: Sample) -> None:
        planes, komi, policy, value, owners = (
            torch.from_numpy(each).to(self.device, torch.float32) for each in batch
        )
        logits, our_value, our_owners = self._model(
            planes.contiguous(memory_format=torch.channels_last), komi
        )
        policy_loss = functional.cross_entropy(logits, policy)
        # In a game with no owners, that output is free to be each point's part in the value.
        owners_loss = (owners.any(1, keepdim=True) * (our_owners - owners) ** 2).mean()
        value_loss = functional.binary_cross_entropy(our_value, value)
        self._model.zero_grad()
        (policy_loss + VALUE_WEIGHT * value_loss + OWNERS_WEIGHT * owners_loss).backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 5.0)
        steps = 1 + int(self._averaged.n_averaged)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = min(1.0, steps / WARM_UP) * optimiser.defaults["lr"]
            optimiser.step()
        self._averaged.update_parameters(self._model)
        self.cells += owners.numel()
        newest, share = (
            (policy_loss, functional.mse_loss(our_value, value), owners_loss),
            1 / min(steps, RECENT),
        )
        self.losses = Losses(
            *(old + share * (new.item() - old) for old, new in zip(self.losses, newest, strict=True))
        )

    def checkpoint(self) -> bytes:
        torch.save(
            {
                "cells": [self.cells, self.cells_covered],
                "losses": list(self.losses),
                "parts": [part.state_dict() for part in self._parts()],
            },
            content := io.BytesIO(),
        )
        return content.getvalue()

    def restore(self, checkpoint: bytes) -> None:
        stored = torch.load(io.BytesIO(checkpoint), self.device, weights_only=True)
        for part, state in zip(self._parts(), stored["parts"], strict=True):
            part.load_state_dict(state)
        self.cells, self.cells_covered = stored["cells"]
        self.losses = Losses(*stored["losses"])

    def export(self) -> bytes:
        """The averaged model, as the content of a network's file."""
        self._program = self._program or self._trace()  # it takes seconds, so only the weights are renewed
        self._program.apply_weights(
            {name: each.cpu() for name, each in self._averaged.module.state_dict().items()}
        )
        return file.sealed(self._program.model_proto.SerializeToString())

    def _parts(self) -> tuple[Any, ...]:
        return (self._model, self._averaged, *self._optimisers)

    def _trace(self) -> Any:
        example, free = (
            (torch.zeros(2, self._planes, 5, 6, dtype=torch.uint8), torch.zeros(2)),
            torch.export.Dim.DYNAMIC,
        )
        logging.getLogger("torch.onnx").setLevel(logging.ERROR)
        with warnings.catch_warnings(action="ignore"):
            program: Any = torch.onnx.export(
                self._blank,
                example,
                input_names=file.INPUTS,
                output_names=file.OUTPUTS,
                dynamic_shapes=({0: free, 2: free, 3: free}, {0: free}),
                opset_version=18,
                optimize=False,
                verbose=False,
            )
        # The exporter notes where each node came from, with the paths of this machine.
        for part in (program.model, program.model.graph, *program.model.graph):
            part.metadata_props.clear()
        program.model.metadata_props.update(file.metadata(self._game))
        return program
