"""Random changes of light and focus, made on whole batches of [n, 3, h, w] pictures in 0..1."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# A fixed share of each batch, so that every step has the same shapes.
BLURRED = 0.45
# The share of those that are shaken, and the longest streak in tile widths.
SHAKEN, LONGEST_STREAK = 0.45, 0.26


class Dice:
    """Random numbers, one for each picture of a batch."""

    def __init__(self, pictures: Tensor, *shape: int) -> None:
        self.shape, self.device = (len(pictures), *shape), pictures.device

    def uniform(self, low: float, high: float) -> Tensor:
        return torch.empty(self.shape, device=self.device).uniform_(low, high)

    def normal(self, deviation: float) -> Tensor:
        return torch.empty(self.shape, device=self.device).normal_(0, deviation)

    def chance(self, probability: float) -> Tensor:
        return torch.empty(self.shape, device=self.device).bernoulli_(probability)


def pixel_centres(side: int, device: torch.device) -> Tensor:
    """[side, side, (x, y)] from −1 to 1, as `grid_sample` counts."""
    steps = torch.linspace(1 / side - 1, 1 - 1 / side, side, device=device)
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1)


def degrade(pictures: Tensor, tile_width: float, tinted: float = 0.5) -> Tensor:
    """`tile_width` is about how many pixels wide the tiles are. A share get `tinted` light."""
    dice = Dice(pictures, 1, 1, 1)
    inside = pictures[:, :1] + pictures[:, 1:2] > 0
    x = _relit(_blurred(pictures, tile_width), tile_width, tinted)
    # Drawing noise is slow, and every picture may as well have the same.
    x.addcmul_(torch.randn_like(x[:1]), dice.uniform(0, 1) ** 3 * 0.03)
    return x.clamp_(0, 1).mul_(inside)


def invert(pictures: Tensor, share: float) -> Tensor:
    """Turns a share of the pictures into negatives, in place, and returns 1 for those.

    Most keep their hues, as a black set does. The black beyond the frame stays black.
    """
    count = round(len(pictures) * share)
    x = pictures[:count]
    hues_kept = x + 1 - x.amax(1, True) - x.amin(1, True)
    negative = torch.lerp(hues_kept, 1 - x, Dice(x, 1, 1, 1).chance(0.45))
    x.copy_(negative.clamp(min=0.004) * (x.amax(1, True) > 0))
    return (torch.arange(len(pictures), device=pictures.device) < count).float()


def drain(pictures: Tensor, colour: Tensor) -> None:
    """Leaves each picture that share of its colour, in place. At 0 it is grey or sepia."""
    dice = Dice(pictures, 1, 1, 1)
    sepia = dice.chance(0.5) * dice.uniform(-0.08, 0.4)
    tint = torch.cat([1 + sepia / 3, torch.ones_like(sepia), 1 - sepia], 1)
    grey = 0.3 * pictures[:, :1] + 0.59 * pictures[:, 1:2] + 0.11 * pictures[:, 2:]
    pictures.lerp_((grey * tint).clamp(max=1), 1 - colour.view(-1, 1, 1, 1))


def _blurred(pictures: Tensor, tile_width: float) -> Tensor:
    """A Gaussian for defocus, which shake draws out into a streak of any direction."""
    chosen = Dice(pictures).uniform(0, 1).argsort()[: math.ceil(len(pictures) * BLURRED)]
    some = pictures[chosen]
    count, channels, height, width = some.shape
    dice, reach = Dice(some, 1, 1), round(tile_width * LONGEST_STREAK / 2) + 1
    steps = torch.arange(-reach, reach + 1.0, device=pictures.device)
    angle, shaken = dice.uniform(0, math.pi), dice.chance(SHAKEN)
    along = steps * angle.cos() + steps[:, None] * angle.sin()
    across = steps * angle.sin() - steps[:, None] * angle.cos()
    sigma = 0.25 + (1 - 0.6 * shaken) * dice.uniform(0, 0.032 * tile_width)
    beyond = (along.abs() - shaken * dice.uniform(0, LONGEST_STREAK * tile_width / 2)).clamp(min=0)
    kernels = torch.exp(-(beyond**2 + across**2) / (2 * sigma**2))
    kernels = (kernels / kernels.sum((1, 2), keepdim=True))[:, None].expand(-1, channels, -1, -1)
    padded = functional.pad(some.reshape(1, -1, height, width), (reach,) * 4, "replicate")
    blurred = functional.conv2d(padded, kernels.flatten(0, 1)[:, None], groups=count * channels)
    return pictures.index_copy(0, chosen, blurred.reshape(count, channels, height, width))


def _relit(x: Tensor, tile_width: float, tinted: float) -> Tensor:
    dice = Dice(x, 1, 1, 1)
    x = torch.lerp(x.mean(1, keepdim=True), x, dice.uniform(0.75, 1.3)).clamp_(1e-4, 1)
    # Much like a change of gamma, and far cheaper.
    x = torch.lerp(x, x * x, dice.normal(0.28).clamp(-0.9, 0.9))
    # Worn ink is grey, and takes the colour of the light.
    x = torch.lerp(x, x.amax((1, 2, 3), True), dice.chance(0.25) * dice.uniform(0, 0.3))
    # Warm light of up to R 1.6, G 1.1, B 0.34; a little cool light too.
    warmth = dice.chance(tinted) * dice.uniform(-0.3, 1.2)
    gains = torch.cat([1 + 0.5 * warmth, 1 + 0.08 * warmth, 1 - 0.55 * warmth], 1)
    exposure = dice.uniform(0.75, 1.2) * (1 - dice.chance(0.2) * dice.uniform(0, 0.7))
    # Burnt-out tiles lose the seams between them.
    exposure = exposure * (1 + dice.chance(0.18) * dice.uniform(0.1, 0.55))
    # A camera seldom exposes for the red channel, which then clips and makes black ink look red.
    gains = gains / torch.lerp(gains.amax(1, True), torch.ones_like(warmth), dice.chance(0.7))
    x = x * (gains * exposure * Dice(x, 3, 1, 1).normal(0.03).exp() / x.amax((1, 2, 3), True))

    across = torch.linspace(-1, 1, x.shape[-1], device=x.device)
    down = across[:, None]
    slope = across * dice.normal(0.1) + down * dice.normal(0.1)
    radius = dice.uniform(0.3, 2.2) * 2 * tile_width / x.shape[-1]
    distance = (across - dice.uniform(-1, 1)) ** 2 + (down - dice.uniform(-1, 1)) ** 2
    glare = dice.chance(0.2) * dice.uniform(0.2, 0.65) * torch.exp(-distance / radius**2)
    veil = glare + dice.chance(0.15) * dice.uniform(0, 0.25)
    return x.mul_(1 + slope).clamp_(0, 1).mul_(1 - veil).add_(veil)


def normalise(pictures: Tensor, rule: dict[str, Any], pale: Tensor | None = None) -> Tensor:
    """Applies a manifest's normalisation. A grey crop with `pale` ink is negated, as in the app."""
    if rule["kind"] == "standardise":
        red, green, blue = (pictures[:, i : i + 1] * share for i, share in enumerate(rule["grey"]))
        grey = red + green + blue
        deviation, mean = torch.std_mean(grey, (2, 3), correction=0, keepdim=True)
        pictures = (grey - mean) / (deviation + rule["floor"])
        if pale is not None:
            pictures = pictures * (1 - 2 * pale.view(-1, 1, 1, 1))
    return pictures
