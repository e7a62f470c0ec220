"""NanoDet-Plus-m with one class, as it is deployed: ShuffleNetV2 1.0x, GhostPAN, four strides.

It is the detector of the benchmark's yardstick, so it has no loss and no auxiliary head.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn

STEM = 24
# Channels and units of the backbone at strides 8, 16 and 32.
STAGES = ((116, 4), (232, 8), (464, 4))
NECK = 96
# The class, and 8 bins for the distance to each side of the box.
OUTPUTS = 1 + 4 * 8


def conv(
    inputs: int, outputs: int, kernel: int = 1, stride: int = 1, *, linear: bool = False
) -> nn.Sequential:
    """With batch norm. A wide kernel that keeps the channels is depthwise."""
    groups = inputs if kernel > 1 and inputs == outputs else 1
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, groups=groups, bias=False),
        nn.BatchNorm2d(outputs),
        nn.Identity() if linear else nn.LeakyReLU(0.1),
    )


def separable(stride: int = 1) -> nn.Module:
    return nn.Sequential(conv(NECK, NECK, 5, stride), conv(NECK, NECK))


class ShuffleUnit(nn.Module):
    """A unit that widens the map also halves it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        half, self.widens = outputs // 2, inputs != outputs
        self.side: nn.Module = nn.Identity()
        if self.widens:
            self.side = nn.Sequential(conv(inputs, inputs, 3, 2, linear=True), conv(inputs, half))
        self.main = nn.Sequential(
            conv(inputs if self.widens else half, half),
            conv(half, half, 3, 2 if self.widens else 1, linear=True),
            conv(half, half),
        )

    def forward(self, x: Tensor) -> Tensor:
        first, second = (x, x) if self.widens else x.chunk(2, 1)
        both = torch.cat([self.side(first), self.main(second)], 1)
        _, channels, height, width = both.shape
        shuffled = both.reshape(-1, 2, channels // 2, height, width).transpose(1, 2)
        return shuffled.reshape(-1, channels, height, width)


class Ghost(nn.Module):
    """Makes half of its channels by a 1×1, and the other half cheaply from those."""

    def __init__(self, inputs: int, *, linear: bool = False) -> None:
        super().__init__()
        self.primary = conv(inputs, NECK // 2, linear=linear)
        self.cheap = conv(NECK // 2, NECK // 2, 3, linear=linear)

    def forward(self, x: Tensor) -> Tensor:
        primary = self.primary(x)
        return torch.cat([primary, self.cheap(primary)], 1)


class Merge(nn.Module):
    """A ghost bottleneck over two maps of one size."""

    def __init__(self) -> None:
        super().__init__()
        both = 2 * NECK
        self.main = nn.Sequential(Ghost(both), Ghost(NECK, linear=True))
        self.side = nn.Sequential(conv(both, both, 5, linear=True), conv(both, NECK, linear=True))

    def forward(self, one: Tensor, other: Tensor) -> Tensor:
        x = torch.cat([one, other], 1)
        return torch.add(self.main(x), self.side(x))


class NanoDetPlus(nn.Module):
    """Gives [picture][place][`OUTPUTS`]; a 320×320 picture has 2,125 places."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv(3, STEM, 3, 2), nn.MaxPool2d(3, 2, 1))
        self.stages = nn.ModuleList(
            nn.Sequential(*(ShuffleUnit(width if i else before, width) for i in range(units)))
            for (before, _), (width, units) in pairwise([(STEM, 0), *STAGES])
        )
        self.reduce = nn.ModuleList(conv(width, NECK) for width, _ in STAGES)
        self.up = nn.Upsample(scale_factor=2, mode="bilinear")
        self.down = nn.ModuleList(separable(stride=2) for _ in range(4))
        self.merge = nn.ModuleList(Merge() for _ in range(4))
        self.heads = nn.ModuleList(
            nn.Sequential(separable(), separable(), nn.Conv2d(NECK, OUTPUTS, 1)) for _ in range(4)
        )

    def forward(self, x: Tensor) -> Tensor:
        x, maps = self.stem(x), []
        for stage, reduce in zip(self.stages, self.reduce, strict=True):
            x = stage(x)
            maps.append(reduce(x))
        in8, in16, in32 = maps
        between = self.merge[0](self.up(in32), in16)
        out8 = self.merge[1](self.up(between), in8)
        out16 = self.merge[2](self.down[0](out8), between)
        out32 = self.merge[3](self.down[1](out16), in32)
        out64 = self.down[2](in32) + self.down[3](out32)
        levels = zip(self.heads, (out8, out16, out32, out64), strict=True)
        places = torch.cat([head(level).flatten(2) for head, level in levels], 2)
        return torch.cat([places[:, :1].sigmoid(), places[:, 1:]], 1).transpose(1, 2)
