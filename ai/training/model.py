"""The network: a residual tower of 3×3 convolutions, which fits a board of any size."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..games.encoder import LEGAL, ON

HIDDEN = 48  # units between the pooled tower and the value
ILLEGAL = 30.0  # is taken off the logit of a move that cannot be played


class Convolution(nn.Module):
    """Its kernels are kept as one matrix, which is what the Muon optimiser works on."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1.4) -> None:
        super().__init__()
        self.kernels = nn.Parameter(torch.randn(outputs, 9 * inputs) * gain / (9 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, board: Tensor) -> Tensor:
        kernels = self.kernels.view(len(self.bias), 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(board, kernels, self.bias, padding=1)


class Block(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first, self.second = Convolution(channels, channels), Convolution(channels, channels, gain=0.3)

    def forward(self, board: Tensor) -> Tensor:
        return (board + self.second(self.first(board).relu())).relu()


class Model(nn.Module):
    def __init__(self, planes: int, blocks: int, channels: int) -> None:
        super().__init__()
        self.stem = Convolution(planes, channels)
        self.lower = nn.Sequential(*(Block(channels) for _ in range(blocks // 2)))
        self.overview = nn.Conv2d(channels, channels, 1)  # tells each point how the whole board stands
        self.upper = nn.Sequential(*(Block(channels) for _ in range(blocks - blocks // 2)))
        self.by_point = nn.Conv2d(channels, 2, 1)
        self.hidden, self.overall = nn.Linear(2 * channels, HIDDEN), nn.Linear(HIDDEN, 3)

    def forward(self, planes: Tensor, komi: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The moves' logits with the pass last, the mover's expected reward, and who will own each point."""
        planes = planes.float() / ON
        board = self.lower(self.stem(planes).relu())
        board = self.upper(board + self.overview(board.mean((2, 3), keepdim=True)))
        by_point = self.by_point(board).flatten(2)
        pooled = torch.cat((board.mean((2, 3)), board.amax((2, 3))), 1)
        overall = self.overall(self.hidden(pooled).relu())
        moves = by_point[:, 0] + ILLEGAL * (planes[:, LEGAL].flatten(1) - 1)
        owners = by_point[:, 1].tanh()
        # Counting the owners lets the value follow any komi and any size, and learn from every point.
        lead = (owners.sum(1) + komi) / torch.ones_like(owners).sum(1).sqrt()
        value = (lead * (1 + overall[:, 0]) + overall[:, 1]).sigmoid()
        return torch.cat((moves, overall[:, 2:]), 1), value, owners
