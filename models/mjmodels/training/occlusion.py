"""Puts glare, fingers and the frame's edge over batches of [n, 3, h, w] pictures."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.training.augment import Dice, pixel_centres

# Under more cover than this, ink cannot be made out.
OPAQUE = 0.85
# Of a glare on one mark, in tile widths.
MARK_RADIUS = (0.12, 0.35)
# The mean square depth of the faintest ink. A blank face has less, and so loses none.
FAINTEST_INK = 0.002
MOST_WIPED = 0.7


def occlude(
    pictures: Tensor, places: Tensor, tile_width: Tensor | float, edges: float = 0
) -> Tensor:
    """Draws over each picture near its place. Returns where all is lost, as [n, 1, h, w].

    Places run from −1 to 1. A share are cut off by `edges`, beyond which the app sees black.
    """
    side, dice = pictures.shape[-1], Dice(pictures, 1, 1, 1)
    centres = pixel_centres(side, pictures.device).permute(2, 0, 1)
    x, y = torch.split((centres - places[..., None, None]) * (side / 2 / tile_width), 1, 1)
    angle = dice.uniform(0, 2 * math.pi)
    along, across = x * angle.cos() + y * angle.sin(), y * angle.cos() - x * angle.sin()

    edge, finger = dice.chance(edges), dice.chance(0.45)
    finger, glare = finger * (1 - edge), (1 - finger) * (1 - edge)
    # A finger is a blob that goes on for ever on one side.
    along = torch.lerp(along, along.clamp(min=0), finger) * dice.normal(0.25).exp()
    corner = torch.maximum(along.abs(), across.abs())
    distance = torch.lerp(torch.hypot(along, across), corner, dice.chance(0.25))
    wobble = Dice(pictures, 1, 7, 7).normal(0.15) * dice.chance(0.3)
    distance = distance + functional.interpolate(wobble, side, mode="bilinear")
    radius = dice.uniform(0.3, 0.75) + glare * dice.uniform(-0.05, 0.45)
    outside = torch.lerp(distance - radius, along, edge)
    softness = 0.03 + dice.uniform(0, 1) ** 2 * (0.1 * finger + 0.9 * glare)
    cover = (1 - outside / softness).clamp(0, 1)
    cover = torch.lerp(cover, cover * cover, dice.chance(0.5))
    cover = cover * (1 - glare * dice.chance(0.2) * dice.uniform(0, 0.6))

    tones = [dice.uniform(0.85, 1), dice.uniform(0.58, 0.8), dice.uniform(0.45, 0.72)]
    skin = torch.cat(tones, 1) * dice.uniform(0.3, 1.05)
    skin = torch.lerp(skin, Dice(pictures, 3, 1, 1).uniform(0, 1), dice.chance(0.2))
    skin = skin * (
        1 - dice.chance(0.6) * dice.uniform(0, 0.5) * (distance / radius).clamp(max=1) ** 3
    )
    # Skin has the picture's grain, and glare is burnt out.
    skin = skin * (1 + torch.randn_like(x[:1]) * dice.chance(0.5) * dice.uniform(0, 0.04))
    white = 1 - dice.chance(0.3) * Dice(pictures, 3, 1, 1).uniform(0, 0.06)
    shadow = finger * dice.chance(0.5) * (0.4 - outside).clamp(0, 0.4)
    pictures.mul_(1 - shadow).lerp_((finger * skin + glare * white).clamp(0, 1), cover)
    return (cover > OPAQUE).float()


def wipe_a_mark(crops: Tensor, width: float) -> Tensor:
    """Puts a small glare on the ink of faces that are `width` wide. Returns the share of ink lost.

    On a bright face such a glare cannot be seen, and only what is left tells a 2p from a 1p.
    """
    rim = max(round((crops.shape[-1] - width * 0.9) / 2), 1)
    faces = crops[..., rim:-rim, rim:-rim]
    side, dice = faces.shape[-1], Dice(faces, 1, 1, 1)
    body = faces.flatten(2).sort(2).values[..., round(0.8 * side**2), None, None]
    centres = pixel_centres(side, faces.device) * (side / 2 / width)
    # The table may show in a crop's corners.
    ink = (body - faces).clamp(min=0).mean(1, keepdim=True).square() * (centres.norm(dim=2) < 0.52)
    marks = functional.avg_pool2d(ink.sqrt(), 2 * (side // 6) + 1, 1, side // 6)
    luck = functional.interpolate(Dice(faces, 1, 3, 3).uniform(0, 1), side, mode="bilinear")
    middles = centres.flatten(0, 1)[(marks * luck).flatten(1).argmax(1)]
    offsets = (centres - middles[:, None, None]) * Dice(faces, 1, 1, 2).normal(0.15).exp()
    outside = offsets.norm(dim=3)[:, None] - dice.uniform(*MARK_RADIUS)
    cover = (1 - outside / dice.uniform(0.03, 0.15)).clamp(0, 1)
    white = torch.lerp(body, torch.ones_like(body), dice.chance(0.35) * dice.uniform(0, 1))
    left = torch.lerp(faces, torch.maximum(faces, white), cover)
    lost = (ink * (cover > OPAQUE)).mean((1, 2, 3)) / ink.mean((1, 2, 3)).clamp(min=FAINTEST_INK)
    # A face without its ink would be a white dragon.
    taken = lost < MOST_WIPED
    faces.copy_(torch.where(taken[:, None, None, None], left, faces))
    return torch.where(taken, lost, 0)


def ramp(values: Tensor, start: float, end: float) -> Tensor:
    """0 up to `start`, and 1 from `end` on."""
    return ((values - start) / (end - start)).clamp(0, 1)
