"""A whole scene and its label, before any back end has drawn it."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import BACK, FIVES, KINDS, OTHER, RED_FIVES
from mjmodels.scenes.arrange import LaidHand
from mjmodels.scenes.blocks import Block
from mjmodels.scenes.camera import Camera
from mjmodels.scenes.engraving import Engraving
from mjmodels.scenes.faces import FaceSet
from mjmodels.scenes.hands import Hand
from mjmodels.scenes.obstacles import Finger, Glare
from mjmodels.scenes.prints import prop_print, table_top
from mjmodels.scenes.visibility import SeenTile, far_to_near, seen_tiles
from mjscoring.tiles import format_tiles, sort_tiles

IN_HAND = ("hand", "meld")
# A face that has lost this share is obscured.
OBSCURED = 0.25


@dataclass(frozen=True)
class Shot:
    """What is photographed, and how. Without a hand it shows a wall, or no tiles."""

    hand: Hand | None
    laid: LaidHand
    blocks: list[Block]
    camera: Camera
    fingers: tuple[Finger, ...] = ()
    glare: Glare | None = None
    # The picture is grey or sepia.
    colourless: bool = False
    # The mat's lowest and highest corner. Beyond it lies the floor.
    mat: Floats | None = None

    @property
    def subject_roles(self) -> tuple[str, ...]:
        """Of the tiles that are to be read."""
        return IN_HAND if self.hand else ("indicator",)


@dataclass(frozen=True)
class Scene:
    shot: Shot
    # Those in the picture, from far to near.
    blocks: list[Block]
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
    def camera(self) -> Camera:
        return self.shot.camera

    @property
    def tile_width(self) -> float:
        """In pixels, at the subject."""
        return self.camera.tile_width(self.shot.laid.blocks)


def compose(rng: Random, faces: FaceSet, shot: Shot) -> Scene:
    blocks = far_to_near(shot.blocks, shot.camera)
    tiles = seen_tiles(blocks, shot.camera, shot.fingers, shot.glare)
    engraving = Engraving(rng, faces)
    shown = {block.face for block in blocks if shot.camera.sees_front(block)}
    prints = {
        name: engraving.face(name) if name in (*KINDS, *RED_FIVES, OTHER) else prop_print(rng, name)
        for name in sorted(shown)
    }
    bearing, height = rng.uniform(0, 2 * math.pi), math.radians(rng.triangular(25, 90, 70))
    light = np.array([math.cos(bearing), math.sin(bearing), math.tan(height)]) * math.cos(height)
    table, label = table_top(rng, shot.mat), _label(shot, tiles)
    return Scene(shot, blocks, light, table, prints, tiles, label, faces.name, faces.pale_ink)


def _label(shot: Shot, tiles: list[SeenTile]) -> dict[str, Any]:
    hand, laid, roles = shot.hand, shot.laid, shot.subject_roles
    subject = [block.face for block in laid.blocks if block.role in roles]
    seen = [tile for tile in tiles if tile.role in roles]
    hidden = len(seen) < len(subject) or any(tile.hidden >= OBSCURED for tile in seen)
    has_a_five = any(tile.tile in (*FIVES, *RED_FIVES) for tile in seen)
    obscured = hidden or (shot.colourless and has_a_five)
    if hand is None:
        return {"hand": "", "winning": False, "dora": format_tiles(subject), "obscured": obscured}
    legible = [tile for tile in tiles if tile.hidden < 0.5 and tile.tile != BACK]
    dora = format_tiles([tile.tile for tile in legible if tile.role == "indicator"])
    return {
        "hand": format_tiles(sort_tiles(hand.concealed)),
        "melds": [{"kind": m.kind, "tiles": format_tiles(sort_tiles(m.tiles))} for m in laid.melds],
        "win": laid.marked if hand.wins else None,
        "winning": hand.wins,
        "dora": dora,
        "kita": sum(tile.role == "north" for tile in legible),
        "obscured": obscured,
    }
