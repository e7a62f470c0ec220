"""What the room's light and a phone's camera do to a drawn scene."""

from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.scenes.obstacles import paint_fingers, paint_glare
from mjmodels.scenes.scene import Scene


def photograph(rng: Random, scene: Scene, picture: Pixels) -> Pixels:
    noise = np.random.default_rng(rng.getrandbits(32))
    width = scene.tile_width
    picture = _lit(rng, noise, paint_fingers(picture, scene.shot.fingers))
    if scene.shot.glare:
        picture = paint_glare(picture, scene.shot.glare)
    if rng.random() < 0.12:
        picture = motion_blurred(
            picture, min(width, 90) * rng.uniform(0.04, 0.15), rng.uniform(0, 180)
        )
    blur = max(min(width, 90) * rng.choice([0.005, 0.01, rng.uniform(0.01, 0.03)]), 0.35)
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    if rng.random() < 0.4:
        amount = rng.uniform(0.3, 1.1)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
    grain = noise.normal(0, rng.choice([0.7, 1.5, rng.uniform(1, 5)]), (128, 128, 3))
    height, breadth = picture.shape[:2]
    tiled = np.tile(grain.round().astype(np.int16), (height // 128 + 1, breadth // 128 + 1, 1))
    picture = cv2.add(picture, tiled[:height, :breadth], dtype=cv2.CV_8U)
    if scene.shot.colourless:
        sepia = rng.choice([0, rng.uniform(0, 0.3)])
        picture = cv2.transform(picture, np.outer([1 + sepia / 3, 1, 1 - sepia], [0.3, 0.59, 0.11]))
    return picture


def _lit(rng: Random, noise: np.random.Generator, picture: Pixels) -> Pixels:
    size = picture.shape[1::-1]
    warmth = rng.choice([0, rng.uniform(-0.25, 0.3), rng.uniform(0, 0.9)])
    gains = np.array([1 + 0.25 * warmth, 1 + rng.gauss(0, 0.02), 1 - 0.5 * warmth])
    gains *= rng.choices(
        [rng.uniform(0.85, 1.1), rng.uniform(0.4, 0.9), rng.uniform(1.1, 1.3)], [6, 3, 1]
    )[0]
    field: Floats = cv2.resize(
        noise.normal(1, rng.uniform(0.01, 0.1), (3, 4)), (48, 36), None, 0, 0, 2
    )
    if rng.random() < 0.25:
        # The shadow of the phone, or of the player.
        shadow = np.ones_like(field)
        centre, radii = (rng.randrange(48), rng.randrange(36)), rng.sample(range(4, 20), 2)
        cv2.ellipse(
            shadow, centre, radii, rng.uniform(0, 180), 0, 360, [rng.uniform(0.5, 0.85)], -1
        )
        field *= cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 2))
    light = cv2.convertScaleAbs(field[..., None] * gains, alpha=128)
    picture = cv2.multiply(picture, cv2.resize(light, size), scale=1 / 128)
    if rng.random() < 0.25:
        # Light from behind the table veils the lens.
        veil = cv2.resize(noise.uniform(0, rng.uniform(20, 110), (2, 3)).astype(np.uint8), size)
        picture = 255 - cv2.multiply(255 - picture, cv2.merge([255 - veil] * 3), scale=1 / 255)
    return picture


def motion_blurred(picture: Pixels, length: float, degrees: float) -> Pixels:
    side = int(length) // 2 * 2 + 3
    streak = np.zeros((side, side), np.float32)
    streak[side // 2] = np.clip(length / 2 + 0.5 - np.abs(np.arange(side) - side // 2), 0, 1)
    turn = cv2.getRotationMatrix2D((side // 2, side // 2), degrees, 1)
    kernel = cv2.warpAffine(streak, turn, (side, side))
    return cv2.filter2D(picture, -1, kernel / kernel.sum())
