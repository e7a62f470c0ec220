"""A whole scene and its label, before any back end has drawn it."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import KINDS, OTHER, RED_FIVES
from mjmodels.scenes.arrange import LaidHand, lay_hand
from mjmodels.scenes.blocks import Block, TileMould
from mjmodels.scenes.camera import Camera, aim_camera, cut_off
from mjmodels.scenes.clutter import set_table
from mjmodels.scenes.engraving import Engraving
from mjmodels.scenes.faces import FaceSet
from mjmodels.scenes.fingers import Finger, reach_for
from mjmodels.scenes.hands import Hand, Shape, deal_hand, remaining_tiles
from mjmodels.scenes.prints import prop_print, table_top
from mjmodels.scenes.visibility import SeenTile, far_to_near, seen_tiles
from mjscoring.tiles import format_tiles, sort_tiles

# What `--kind` offers. All but "mixed" are for measuring one thing.
SCENE_KINDS = ("mixed", "melds", "near", "obscured")
IN_HAND = ("hand", "meld")
CLEAR, OBSCURED = 0.1, 0.25


@dataclass(frozen=True)
class Scene:
    # From far to near.
    blocks: list[Block]
    camera: Camera
    fingers: list[Finger]
    # Towards the main light.
    light: Floats
    table: Pixels
    prints: dict[str, Pixels]
    tiles: list[SeenTile]
    label: dict[str, Any]
    tile_set: str
    # The prints of tiles are negatives, which lighten the body.
    pale_ink: bool

    @property
    def tile_width(self) -> float:
        """In pixels, of the hand's tiles."""
        areas = [_area(tile.corners) for tile in self.tiles if tile.role in IN_HAND]
        return math.sqrt(float(np.median(areas)) / 1.3)


def _area(corners: Floats) -> float:
    (ax, ay), (bx, by) = corners[2] - corners[0], corners[3] - corners[1]
    return float(abs(ax * by - ay * bx) / 2)


def random_scene(rng: Random, faces: FaceSet, kind: str, long_side: int) -> Scene:
    shape: Shape = "near" if kind == "near" else "win"
    if kind == "mixed":
        shape = rng.choice(["win", "win", "win", "waiting", "near"])
    melds = rng.choice([1, 1, 1, 2, 2, 3, 4] + [0] * {"mixed": 7, "obscured": 4}.get(kind, 0))
    hand = deal_hand(rng, shape, melds)
    obscured = kind == "obscured" or (kind == "mixed" and rng.random() < 0.15)
    while True:
        mould = TileMould(rng)
        laid = lay_hand(rng, mould, hand)
        rest = remaining_tiles(rng, hand)
        if kind == "mixed" and OTHER in faces.faces:
            # Past the tiles that indicators are drawn from.
            rest.insert(min(rng.randrange(len(rest) - 30, len(rest)), len(rest) - 3), OTHER)
        blocks = set_table(rng, mould, laid, rest)
        subject = [block for block in blocks if block.role not in ("clutter", "prop")]
        camera = aim_camera(rng, subject, laid.standing, long_side)
        covered = obscured and rng.random() < 0.55
        if obscured and not covered:
            camera = cut_off(rng, camera, laid.blocks)
        fingers = _fingers(rng, camera, laid, covered) if covered or rng.random() < 0.1 else []
        scene = compose(rng, faces, hand, laid, blocks, camera, fingers)
        shown = [tile for tile in scene.tiles if tile.role not in ("clutter", "prop")]
        clear = len(shown) == len(subject) and all(tile.hidden <= CLEAR for tile in shown)
        if scene.label["obscured"] if obscured else clear and not any(t.crowded for t in shown):
            return scene


def _fingers(rng: Random, camera: Camera, laid: LaidHand, covering: bool) -> list[Finger]:
    outline = camera.outline(rng.choice(laid.blocks))
    width = math.sqrt(_area(outline) / 1.3)
    down = outline[3] - outline[0]
    direction = math.atan2(down[1], down[0]) + rng.gauss(0, 0.6)
    distance = rng.uniform(-0.6, 0.5) if covering else rng.uniform(1.3, 4)
    tip = outline.mean(0) + np.array([math.cos(direction), math.sin(direction)]) * distance * width
    return reach_for(rng, tip + rng.gauss(0, 0.2) * width, width, direction)


def compose(
    rng: Random,
    faces: FaceSet,
    hand: Hand,
    laid: LaidHand,
    blocks: list[Block],
    camera: Camera,
    fingers: list[Finger],
) -> Scene:
    indicators = [block.face for block in blocks if block.role == "indicator"]
    blocks = far_to_near(blocks, camera)
    tiles = seen_tiles(blocks, camera, fingers)
    in_hand = [tile for tile in tiles if tile.role in IN_HAND]
    label = {
        "hand": format_tiles(sort_tiles(hand.concealed)),
        "melds": [{"kind": m.kind, "tiles": format_tiles(sort_tiles(m.tiles))} for m in laid.melds],
        "win": laid.marked if hand.wins else None,
        "winning": hand.wins,
        "dora": format_tiles(indicators),
        "kita": sum(tile.role == "north" for tile in tiles),
        "obscured": len(in_hand) < len(laid.blocks) or any(t.hidden >= OBSCURED for t in in_hand),
    }
    engraving = Engraving(rng, faces)
    prints = {
        name: engraving.face(name) if name in (*KINDS, *RED_FIVES, OTHER) else prop_print(rng, name)
        for name in sorted({block.face for block in blocks})
    }
    bearing, height = rng.uniform(0, 2 * math.pi), math.radians(rng.triangular(25, 90, 70))
    light = np.array([math.cos(bearing), math.sin(bearing), math.tan(height)]) * math.cos(height)
    table = table_top(rng)
    if faces.body:
        tone = rng.uniform(0.8, 1.15)
        red, green, blue = (min(part * tone + rng.uniform(0, 0.02), 1) for part in faces.body)
        blocks = [b if b.role == "prop" else replace(b, colour=(red, green, blue)) for b in blocks]
    return Scene(
        blocks, camera, fingers, light, table, prints, tiles, label, faces.name, faces.pale_ink
    )
