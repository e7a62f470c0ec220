"""How the detector states the shape of a face, a parallelogram with half-axes u and v.

[u v] = exp(S)·R(φ), with S symmetric: S = size·I + [[stretch, shear], [shear, −stretch]].
S is the same whichever side is called the top, and so is 4φ, so a blank tile has one right answer.
2φ then tells the tile's width from its height. `pwa/src/reader/detect.ts` decodes it.
"""

import math

import torch
from torch import Tensor

from mjmodels.inputs import DETECTOR_STRIDE

# "size" is the logarithm of a half-side in strides.
LOG_UNIT = math.log(DETECTOR_STRIDE)


def axes_of(views: Tensor) -> Tensor:
    """[..., 2, 2] matrices whose columns are u and v."""
    return views[..., 2:].unflatten(-1, (2, 2)).mT  # type: ignore[no-untyped-call, no-any-return]


def inverse(matrices: Tensor) -> Tensor:
    """Of 2×2 matrices; `torch.linalg.inv` would wait for the GPU."""
    a, b, c, d = matrices.flatten(-2).unbind(-1)
    return torch.stack([d, -b, -c, a], -1).view_as(matrices) / (a * d - b * c)[..., None, None]


def rotation(angle: Tensor) -> Tensor:
    cos, sin = angle.cos(), angle.sin()
    return torch.stack([cos, -sin, sin, cos], -1).view(*angle.shape, 2, 2)


def encode(axes: Tensor) -> Tensor:
    """The planes from "size" to "sin2"."""
    ux, vx, uy, vy = axes.flatten(-2).unbind(-1)
    angle = torch.atan2(uy - vx, ux + vy)
    a, b, _, c = (axes @ rotation(-angle)).flatten(-2).unbind(-1)
    mean, skew = (a + c) / 2, torch.hypot((a - c) / 2, b).clamp_min(1e-6)
    gain = torch.atanh((skew / mean).clamp(max=0.99)) / skew
    size = (a * c - b * b).clamp_min(1e-6).log() / 2 - LOG_UNIT
    turns = [f(n * angle) for n in (4, 2) for f in (torch.cos, torch.sin)]
    return torch.stack([size, (a - c) / 2 * gain, b * gain, *turns], -1)


def decode(planes: Tensor) -> Tensor:
    """The half-axes, up to a quarter turn."""
    size, stretch, shear, cos4, sin4 = planes[..., :5].unbind(-1)
    skew = (stretch * stretch + shear * shear + 1e-8).sqrt()
    even, odd = skew.cosh(), skew.sinh() / skew
    entries = [even + odd * stretch, odd * shear, odd * shear, even - odd * stretch]
    symmetric = torch.stack(entries, -1) * (size + LOG_UNIT).exp()[..., None]
    return symmetric.view(*size.shape, 2, 2) @ rotation(torch.atan2(sin4, cos4).detach() / 4)
