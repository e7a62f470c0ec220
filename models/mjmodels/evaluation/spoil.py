"""Spoils photos at random places, by code and shapes that training does not use."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from mjmodels.evaluation.labels import Box, Label

Spoiler = Callable[[Image.Image, Label, Random], Image.Image]


def _victim(picture: Image.Image, label: Label, rng: Random) -> Box:
    side = label.tile_width(picture)
    anywhere = Box("", rng.uniform(0, picture.width), picture.height / 2, side, side, True)
    return rng.choice([box for box in label.boxes if box.in_hand] or [anywhere])


def _blot(picture: Image.Image, box: Box, size: float, shift: float, rng: Random) -> Image.Image:
    """A blurred polygon of white over a tile, `shift` half-sides off its centre."""
    heading, corners = rng.uniform(0, 2 * math.pi), rng.randint(5, 12)
    x = box.centre[0] + shift * box.width / 2 * math.cos(heading)
    y = box.centre[1] + shift * box.height / 2 * math.sin(heading)
    outline = []
    for corner in range(corners):
        angle, radius = heading + 2 * math.pi * corner / corners, size * rng.uniform(0.85, 1.15) / 2
        outline.append(
            (x + radius * box.width * math.cos(angle), y + radius * box.height * math.sin(angle))
        )
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).polygon(outline, 255)
    mask = mask.filter(ImageFilter.GaussianBlur(box.width * rng.uniform(0.03, 0.2)))
    if rng.random() < 0.5:
        return ImageChops.add(picture, mask.convert("RGB"))
    return ImageChops.screen(picture, mask.convert("RGB"))


def _glare(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    return _blot(picture, _victim(picture, label, rng), rng.uniform(1.1, 1.7), 0.1, rng)


def _half_glare(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    return _blot(picture, _victim(picture, label, rng), rng.uniform(0.7, 1.2), 0.65, rng)


def _small_glare(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    """The size of a pip, in a picture so bright that the faces may be as white as the glare."""
    spoiled = _blot(picture, _victim(picture, label, rng), rng.uniform(0.5, 0.8), 0.45, rng)
    return ImageEnhance.Brightness(spoiled).enhance(rng.uniform(1, 1.3))


def _finger(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    box = _victim(picture, label, rng)
    width = round(min(box.width, box.height) * rng.uniform(0.75, 1.35)) + 1
    reach, tone = 8 * width, rng.uniform(0.45, 1)
    skin = tuple(round(tone * part * rng.uniform(0.95, 1.05)) for part in (232, 180, 150))
    mask = Image.new("L", (2 * reach, 2 * reach))
    tip = reach - max(box.width, box.height) * rng.uniform(-0.1, 0.7)
    ImageDraw.Draw(mask).rounded_rectangle(
        (reach - width / 2, tip, reach + width / 2, 3 * reach), width / 2, 255
    )
    # It comes from across the row.
    across = rng.choice([0, 180]) + 90 * (picture.height > picture.width)
    mask = mask.rotate(across + rng.gauss(0, 15)).filter(ImageFilter.GaussianBlur(1))
    spoiled, (left, top) = picture.copy(), (round(part) - reach for part in box.centre)
    spoiled.paste(skin, (left, top, left + 2 * reach, top + 2 * reach), mask)
    return spoiled


def _cut_off(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    """From half of the tile at one end to a little more than all of it."""
    boxes = [box for box in label.boxes if box.in_hand] or [_victim(picture, label, rng)]
    spans = [[(b.x, b.x + b.width) for b in boxes], [(b.y, b.y + b.height) for b in boxes]]
    axis = max(range(2), key=lambda axis: max(spans[axis])[1] - min(spans[axis])[0])
    edges, share = [0, 0, *picture.size], rng.uniform(0.5, 1.3)
    if rng.random() < 0.5:
        low, high = min(spans[axis])
        edges[axis] = round(low + share * (high - low))
    else:
        low, high = max(spans[axis])
        edges[axis + 2] = round(high - share * (high - low))
    left, top, right, bottom = edges
    return picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def _grey(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    middle = rng.choice([(128, 128, 128), (rng.randint(140, 165), 125, rng.randint(80, 110))])
    return ImageOps.colorize(picture.convert("L"), "black", "white", middle)


def _mirrored(picture: Image.Image, label: Label, rng: Random) -> Image.Image:
    return rng.choice([ImageOps.mirror, ImageOps.flip])(picture)


# Each way, and how many pictures it makes of one photo.
SPOILERS: dict[str, tuple[Spoiler, int]] = {
    "glare": (_glare, 10),
    "half glare": (_half_glare, 10),
    "finger": (_finger, 10),
    "cut off": (_cut_off, 4),
    "grey or sepia": (_grey, 2),
    "mirrored": (_mirrored, 1),
    "small glare": (_small_glare, 10),
}
