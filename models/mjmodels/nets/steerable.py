"""Rotation-equivariant layers. A field is `turns` consecutive channels, one for each turn."""

import torch
from torch import Tensor, nn

from mjmodels.nets.bases import basis
from mjmodels.nets.field_norm import FieldNorm

# BT.601's red-difference chroma.
CR = (0.5, -0.419, -0.081)


class SteerableConv(nn.Module):
    """`conv2d` whose kernel is a sum of basis elements, equal to escnn's `R2Conv`."""

    elements: Tensor

    def __init__(
        self,
        turns: int,
        fields_in: int,
        fields_out: int,
        kernel: int,
        *,
        stride: int = 1,
        groups: int = 1,
        from_image: bool = False,
        with_cr: bool = False,
    ) -> None:
        super().__init__()
        elements = torch.tensor(basis(turns, 1 if from_image else turns, kernel))
        self.register_buffer("elements", elements, persistent=False)
        self.stride, self.groups, self.padding = stride, groups, kernel // 2
        self.with_cr = with_cr
        sources = fields_in // groups
        # He initialisation: each output channel's kernel starts with a squared norm of 2.
        deviation = (2 * turns / (sources * float(elements.square().sum()))) ** 0.5
        self.weight = nn.Parameter(torch.randn(fields_out, sources, len(elements)) * deviation)

    def kernel(self) -> Tensor:
        expanded = torch.einsum("oie,etsyx->otisyx", self.weight, self.elements)
        kernel = expanded.flatten(2, 3).flatten(0, 1)
        if self.with_cr:
            # Cr is linear in RGB, so its kernel is shared out among theirs.
            kernel = torch.stack([kernel[:, i] + c * kernel[:, 3] for i, c in enumerate(CR)], 1)
        return kernel

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.conv2d(
            x, self.kernel(), None, self.stride, self.padding, 1, self.groups
        )


class SteerableBlock(nn.Module):
    """Convolution, batch norm and ReLU."""

    def __init__(self, turns: int, conv: SteerableConv) -> None:
        super().__init__()
        self.conv = conv
        self.norm = FieldNorm(turns, len(conv.weight))

    def forward(self, x: Tensor) -> Tensor:
        # A grey input has no channel order to pass on, and channels-last trains fastest.
        x = self.conv(x).contiguous(memory_format=torch.channels_last)
        return torch.relu_(self.norm(x))

    @torch.no_grad()
    def folded(self) -> nn.Module:
        """The same function in evaluation mode, as an ordinary convolution."""
        kernel, groups = self.conv.kernel(), self.conv.groups
        outputs, inputs, side, _ = kernel.shape
        conv = nn.Conv2d(inputs * groups, outputs, side, self.conv.stride, side // 2, groups=groups)
        scale, shift = self.norm.affine()
        conv.load_state_dict({"weight": kernel * scale[:, None, None, None], "bias": shift})
        return nn.Sequential(conv, nn.ReLU())


class MaxOverTurns(nn.Module):
    def __init__(self, turns: int) -> None:
        super().__init__()
        self.turns = turns

    def forward(self, x: Tensor) -> Tensor:
        _, channels, height, width = x.shape
        return x.reshape(-1, channels // self.turns, self.turns, height, width).amax(2)
