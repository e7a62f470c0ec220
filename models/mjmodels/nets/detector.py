"""The centre-point detector. Dense 3×3 convolutions are what wasm's dot product runs best."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from mjmodels.recipe import DetectorSpec

# Sigmoid of this is 0.02: few cells hold a tile, and the first steps should not have to learn that.
EMPTY_CELL_LOGIT = -4.0


def block(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs, momentum=0.05), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = block(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class Detector(nn.Module):
    """Gives its planes for each 8×8 cell. The coarse maps count out runs of blank tiles."""

    def __init__(self, spec: DetectorSpec, planes: Sequence[str]) -> None:
        super().__init__()
        w2, w4, w8, w16 = spec.widths
        self.to8 = nn.Sequential(
            block(3, w2, stride=2), block(w2, w4, stride=2), block(w4, w8, stride=2), Residual(w8)
        )
        self.to16 = nn.Sequential(block(w8, w16, stride=2), Residual(w16))
        self.to32 = nn.Sequential(
            block(w16, w16, stride=2), *(Residual(w16) for _ in range(spec.coarse_blocks))
        )
        self.up = nn.Upsample(scale_factor=2)
        self.merge16 = block(w16, w8)
        output = nn.Conv2d(w8, len(planes), 1)
        bias = [EMPTY_CELL_LOGIT * (plane in ("face", "back", "obstacle")) for plane in planes]
        output.load_state_dict({"weight": output.weight * 0.1, "bias": torch.tensor(bias)})
        self.head = nn.Sequential(block(w8, w8), block(w8, w8, kernel=1), output)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.to8(x)
        middle = self.to16(fine)
        middle = self.merge16(middle + self.up(self.to32(middle)))
        planes: Tensor = self.head(fine + self.up(middle))
        return planes
