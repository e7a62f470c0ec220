"""Batch norm with one mean, variance, scale and shift for all the turns of a field."""

from typing import Any

import torch
from torch import Tensor, nn

EPSILON = 1e-5


def _each_turn(fields: Tensor, turns: int) -> Tensor:
    return fields[:, None].expand(-1, turns).flatten().contiguous()


def _normalised(x: Tensor, mean: Tensor, variance: Tensor, scale: Tensor, shift: Tensor) -> Tensor:
    gain = scale * torch.rsqrt(variance + EPSILON)
    return torch.addcmul(_along_rows(shift - mean * gain, x), x, _along_rows(gain, x))


def _along_rows(fields: Tensor, x: Tensor) -> Tensor:
    """Repeated for a whole row of a channels-last map, since short inner loops are slow."""
    _, channels, _, width = x.shape
    row = _each_turn(fields, channels // len(fields)).to(x.dtype).repeat(width)
    return row.view(1, 1, width, channels).permute(0, 3, 1, 2)


class _ByBatch(torch.autograd.Function):
    """Batch norm's gradient, with its sums pooled over each field.

    PyTorch's kernels for single channels do the work. Left to autograd this takes half of a
    training step, and BatchNorm3d over a few fields leaves most of a GPU idle.
    """

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, mean: Tensor, variance: Tensor, scale: Tensor, shift: Tensor
    ) -> Tensor:
        ctx.save_for_backward(x, mean, variance, scale)
        return _normalised(x, mean, variance, scale, shift)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, mean, variance, scale = ctx.saved_tensors
        dy = gradients[0].contiguous(memory_format=torch.channels_last)
        turns, count = x.shape[1] // len(mean), x.numel() // len(mean)
        precision = torch.rsqrt(variance + EPSILON)
        weights, means, precisions = (_each_turn(v, turns) for v in (scale, mean, precision))
        _, *sums = torch.ops.aten.native_batch_norm_backward(
            dy, x, weights, None, None, means, precisions, True, EPSILON, [False, True, True]
        )
        d_scale, d_shift = (of_channels.view(-1, turns).sum(1) for of_channels in sums)
        gain = scale * precision
        dx = _normalised(x, mean, variance, -gain * d_scale / count, -gain * d_shift / count)
        dx.addcmul_(dy, _along_rows(gain, dx))
        return dx, None, None, d_scale, d_shift


class FieldNorm(nn.Module):
    running_mean: Tensor
    running_var: Tensor

    def __init__(self, turns: int, fields: int) -> None:
        super().__init__()
        self.turns, self.momentum = turns, 0.05
        self.weight = nn.Parameter(torch.ones(fields))
        self.bias = nn.Parameter(torch.zeros(fields))
        self.register_buffer("running_mean", torch.zeros(fields))
        self.register_buffer("running_var", torch.ones(fields))

    def affine(self) -> tuple[Tensor, Tensor]:
        """The scale and shift of each channel, in evaluation mode."""
        scale = self.weight * torch.rsqrt(self.running_var + EPSILON)
        shift = self.bias - self.running_mean * scale
        return _each_turn(scale, self.turns), _each_turn(shift, self.turns)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            statistics = self.running_mean, self.running_var
            return _normalised(x, *statistics, self.weight, self.bias)
        with torch.no_grad():
            moments = torch.batch_norm_update_stats(x, None, None, 0.0)
            means, variances = (of_channels.float().view(-1, self.turns) for of_channels in moments)
            mean = means.mean(1)
            variance = (variances + (means - mean[:, None]) ** 2).mean(1)
            self.running_mean.lerp_(mean, self.momentum)
            self.running_var.lerp_(variance, self.momentum)
        y: Tensor = _ByBatch.apply(x, mean, variance, self.weight, self.bias)
        return y
