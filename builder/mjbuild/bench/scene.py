"""What the benchmark reads: a clean frame, clips of cluttered tables, and a photo."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from PIL import Image

from mjbuild.node.tile_art import app_tile_art
from mjmodels.arrays import Pixels
from mjmodels.evaluation.warps import frame, turn, warp
from mjmodels.scenes.arrange import lay_hand
from mjmodels.scenes.blocks import TileMould
from mjmodels.scenes.camera import aim_camera
from mjmodels.scenes.compositor import composite
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.game import set_table
from mjmodels.scenes.hands import deal_hand, remaining_tiles
from mjmodels.scenes.lens import photograph
from mjmodels.scenes.sample import sample_scene
from mjmodels.scenes.scene import Shot, compose
from mjmodels.scenes.table import Table

HAND = "234m567p345678s11z"
INDICATORS = "3p9m6z"

FRAME_SIZE, PHOTO_SIZE = (1280, 720), (4032, 2268)
TABLES, CLIP_FRAMES = 4, 10
# A cluttered frame shows at least this many faces, the hand's among them.
CLUTTERED = 30
# How far the camera sways each way, in tile widths and in degrees.
SWAY, ROLL = 0.25, 0.5
# A clip stands this much further back than its scene, so that the hand stays in view.
STEP_BACK = 1.05
# The deviation of the sensor's noise, in levels of 255.
GRAIN = 2


@dataclass(frozen=True)
class Still:
    picture: Image.Image
    tile_width: float
    faces: int
    label: dict[str, Any]


def scene() -> Pixels:
    """1280×720, with 17 tiles face up, two of them fives."""
    return np.asarray(sample_scene(app_tile_art(), HAND, win="8s", dora=INDICATORS))


def cluttered_tables() -> list[Still]:
    """Winning hands in the middle of a game: ponds, walls and other players' tiles."""
    rng, art = Random(0), art_set(app_tile_art())
    stills: list[Still] = []
    while len(stills) < TABLES:
        drawn = compose(rng, art, _game(rng, melds=len(stills) % 3))
        faces = sum(1 for tile in drawn.tiles if tile.tile[0].isdigit() and tile.hidden < 0.5)
        if faces >= CLUTTERED and not drawn.label["obscured"]:
            picture = Image.fromarray(photograph(rng, drawn, composite(rng, drawn)))
            stills.append(Still(picture, drawn.tile_width, faces, drawn.label))
    return stills


def _game(rng: Random, melds: int) -> Shot:
    mould, hand = TileMould(rng), deal_hand(rng, "win", melds)
    laid = lay_hand(rng, mould, hand)
    table = Table(rng, mould, laid, remaining_tiles(rng, hand))
    set_table(table, game=True, indicators=True)
    framed = [block for block in table.blocks if block.role not in ("clutter", "prop")]
    camera = aim_camera(rng, framed, laid.standing, FRAME_SIZE[0], upright=True)
    return Shot(hand, laid, table.blocks, camera, mat=table.mat)


def clip(table: Still) -> Iterator[Image.Image]:
    """A hand-held loop, whose last frame leads on to its first. No two frames are alike."""
    noise = np.random.default_rng(0)
    middle, sway = np.array(FRAME_SIZE) / 2, SWAY * table.tile_width
    for index in range(CLIP_FRAMES):
        phase = 2 * math.pi * index / CLIP_FRAMES
        x, y = middle + sway * np.array([math.cos(phase), math.sin(2 * phase)])
        view = frame(x, y, STEP_BACK, STEP_BACK) @ turn(ROLL * math.sin(phase))
        moved = warp(table.picture, view @ frame(-middle[0], -middle[1], 1, 1), FRAME_SIZE)
        yield _grainy(moved, noise)


def photo(table: Still) -> Image.Image:
    return _grainy(table.picture.resize(PHOTO_SIZE), np.random.default_rng(0))


def _grainy(picture: Image.Image, noise: np.random.Generator) -> Image.Image:
    grain = GRAIN * noise.standard_normal((picture.height, picture.width, 1), np.float32)
    return Image.fromarray((np.asarray(picture) + grain).clip(0, 255).astype(np.uint8))
