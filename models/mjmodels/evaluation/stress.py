"""Twelve fixed changes to a photo. Each returns the new photo, and the label with boxes moved."""

import io
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from mjmodels.arrays import Floats
from mjmodels.evaluation.labels import Box, Label
from mjmodels.evaluation.warps import SQUARE, apply, frame, turn, warp, yaw

Changed = tuple[Image.Image, Label]
Change = Callable[[Image.Image, Label], Changed]


def with_gains(picture: Image.Image, red: float, green: float, blue: float) -> Image.Image:
    return picture.convert("RGB", (red, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0))


def moved(label: Label, homography: Floats) -> Label:
    def move(box: Box) -> Box:
        corners = apply(homography @ frame(*box.centre, box.width / 2, box.height / 2), SQUARE)
        (x, y), (width, height) = corners.min(0), np.ptp(corners, axis=0)
        return replace(box, x=x, y=y, width=width, height=height)

    return replace(label, boxes=tuple(map(move, label.boxes)))


def _whole(picture: Image.Image) -> Floats:
    return frame(picture.width / 2, picture.height / 2, picture.width / 2, picture.height / 2)


def _warped(picture: Image.Image, label: Label, homography: Floats) -> Changed:
    """On a canvas that just holds all of the result."""
    corners = apply(homography @ _whole(picture), SQUARE)
    left, top = corners.min(0)
    homography = frame(-left, -top, 1, 1) @ homography
    width, height = np.ptp(corners, axis=0).round().astype(int).tolist()
    return warp(picture, np.linalg.inv(homography), (width, height)), moved(label, homography)


def _turned(degrees: float) -> Change:
    return lambda picture, label: _warped(picture, label, turn(degrees))


def _yawed(k: float) -> Change:
    return lambda p, label: _warped(p, label, _whole(p) @ yaw(k) @ np.linalg.inv(_whole(p)))


def _inset(picture: Image.Image, label: Label) -> Changed:
    scale = 1500 / max(picture.size)
    homography = frame(
        1512 - picture.width * scale / 2, 2016 - picture.height * scale / 2, scale, scale
    )
    return warp(picture, np.linalg.inv(homography), (3024, 4032)), moved(label, homography)


def _halved(picture: Image.Image, label: Label) -> Changed:
    return picture.reduce(2), moved(label, frame(0, 0, 0.5, 0.5))


def _blurred(picture: Image.Image, label: Label) -> Changed:
    return picture.filter(ImageFilter.GaussianBlur(0.03 * label.tile_width(picture))), label


def _dark(picture: Image.Image, label: Label) -> Changed:
    pixels = np.asarray(picture) * 0.35
    return _picture(pixels + np.random.default_rng(0).normal(0, 6, pixels.shape)), label


def _glare(picture: Image.Image, label: Label) -> Changed:
    centres = sorted(box.centre for box in label.boxes if box.in_hand)
    x, y = centres[len(centres) // 2] if centres else (picture.width / 2, picture.height / 2)
    rows, columns = np.ogrid[: picture.height, : picture.width]
    away = np.hypot(columns - x, rows - y) / label.tile_width(picture)
    # Full strength for a tile's width around, and half of it at one and a half.
    white = 0.5 * np.clip(2 - away, 0, 1)[..., None]
    return _picture(np.asarray(picture) * (1 - white) + 255 * white), label


def _compressed(picture: Image.Image, label: Label) -> Changed:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=30)
    return Image.open(stream).convert("RGB"), label


def _picture(pixels: Floats) -> Image.Image:
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))


CHANGES: dict[str, Change] = {
    "turned 15°": _turned(15),
    "turned 90°": _turned(90),
    "turned 180°": _turned(180),
    "yaw +0.2": _yawed(0.2),
    "yaw -0.2": _yawed(-0.2),
    "small in a large frame": _inset,
    "halved": _halved,
    "blurred": _blurred,
    "warm light": lambda picture, label: (with_gains(picture, 1.3, 1, 0.55), label),
    "dark and noisy": _dark,
    "glare": _glare,
    "JPEG quality 30": _compressed,
}
