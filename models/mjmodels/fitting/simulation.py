"""What the networks would see of a table, without drawing it: geometry, with their usual noise.

A layout costs a tenth of a rendered scene, so the rare ways of laying a hand are seen often enough.
"""

import math
from random import Random
from typing import Any

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.classes import BACK, KINDS, plain
from mjmodels.data.photos import views_of_corners
from mjmodels.fitting.examples import Truth, label_of
from mjmodels.scenes.shots import random_shot
from mjmodels.scenes.visibility import SeenTile, far_to_near, seen_tiles

LONG_SIDE = 1024
# A close look reaches this many tile widths beyond the hand; a live one may reach less.
REACHES = (10, 10, 5, 50)


def simulate(rng: Random) -> tuple[dict[str, Any], Truth]:
    """A `Sight` of `pwa/src/reader/see/sight.ts`, and what is really there."""
    shot = random_shot(rng, rng.choice(["mixed", "mixed", "melds"]), LONG_SIDE)
    tiles = seen_tiles(far_to_near(shot.blocks, shot.camera), shot.camera, shot.fingers, shot.glare)
    views = views_of_corners(np.array([tile.corners for tile in tiles]).reshape(-1, 4, 2))
    kinds = [meld.kind for meld in shot.laid.melds]
    labels = [label_of(t.role, t.tile, t.meld, t.winning, kinds) for t in tiles]
    truth = Truth(views, np.array(labels, int).reshape(-1, 3))

    centres = shot.camera.project(np.array([block.centre for block in shot.laid.blocks]))
    reach = rng.choice(REACHES) * shot.camera.tile_width(shot.laid.blocks)
    low, high = centres.min(0) - reach, centres.max(0) + reach
    noise, light = rng.uniform(0.3, 1.6), rng.uniform(5.5, 6.6)
    back_tint = rng.choice([0, 1, 1, 1, 1]) * rng.uniform(0.05, 0.4)
    seen = []
    for tile, view in zip(tiles, views, strict=True):
        missed = 0.15 * noise * (tile.role == "clutter") + max(tile.hidden - 0.25, 0) * 2
        if (low < view[:2]).all() and (view[:2] < high).all() and rng.random() > missed:
            seen.append(_sighting(rng, tile, view, noise, light, back_tint))
    width, height = shot.camera.size
    return {"width": width, "height": height, "tiles": seen, "pale": False}, truth


def _sighting(
    rng: Random, tile: SeenTile, view: Floats, noise: float, light: float, back_tint: float
) -> dict[str, Any]:
    def slight() -> float:
        return min(math.exp(rng.gauss(-7 + noise, 1.5)) + tile.hidden**2, 0.95)

    down, blank = tile.tile == BACK, tile.tile in (BACK, "5z")
    wobble = np.array([[rng.gauss(0, 0.03 * noise) for _ in range(2)] for _ in range(3)])
    parts = view.reshape(3, 2) + wobble @ view[2:].reshape(2, 2)
    oriented = abs(rng.gauss(1, 0.4)) if down else rng.gauss(3 if blank else 7, 1.7 * noise)
    if oriented < 0 or (down and rng.random() < 0.1):
        parts[1:] = parts[2].copy(), -parts[1]
    face = None
    if not down:
        named = plain(tile.tile) in KINDS and rng.random() > tile.hidden + 0.003
        kind = KINDS.index(plain(tile.tile)) if named else rng.randrange(len(KINDS))
        rest = slight()
        costs = [round(-math.log(rest / len(KINDS)), 1)] * len(KINDS)
        costs[kind] = -math.log(1 - rest)
        face = {"kinds": costs, "kind": kind, "none": slight(), "illegible": slight()}
    shade = rng.gauss(0, 0.05 * noise) - 2 * back_tint * down
    tint = rng.gauss(0, 0.004 * noise) + back_tint * down
    return {
        **dict(zip(("x", "y", "ux", "uy", "vx", "vy"), parts.ravel().tolist(), strict=True)),
        "score": min(max(rng.gauss(0.9 - 0.1 * blank - tile.hidden / 2, 0.05 * noise), 0.25), 0.99),
        "back": 1 - slight() / 2 if down else slight() / 2,
        "covered": min(slight() + 3 * tile.hidden**2 + tile.crowded, 1),
        "oriented": abs(oriented),
        "colour": {"brightness": light + shade, "warmth": tint, "greenness": 0},
        "face": face,
    }
