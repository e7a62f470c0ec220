"""Chooses what a scene shows: the hand, its table, the camera, and what is in the way."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from mjmodels.classes import KINDS, OTHER, RED_FIVES
from mjmodels.scenes.arrange import LaidHand, lay_hand, pick
from mjmodels.scenes.blocks import TileMould, footprint, moved
from mjmodels.scenes.camera import aim_camera, cut_off
from mjmodels.scenes.faces import FaceSet
from mjmodels.scenes.game import set_table, wall
from mjmodels.scenes.hands import Hand, Shape, deal_hand, remaining_tiles
from mjmodels.scenes.kinds import MIXTURE
from mjmodels.scenes.obstacles import glare_on, reach_for
from mjmodels.scenes.player import Player
from mjmodels.scenes.props import prop
from mjmodels.scenes.scene import OBSCURED, Scene, Shot, compose
from mjmodels.scenes.table import Table
from mjmodels.scenes.visibility import far_to_near, seen_tiles

# A face that has lost no more than this share is in plain view.
CLEAR = 0.1
# Of the picture's long side: the tiles of a hand are no narrower.
NARROWEST = 1 / 58
FAULTS = {"cut-off": 30, "finger": 30, "glare": 28, "colourless": 12}


def random_scene(rng: Random, faces: FaceSet, kind: str, long_side: int) -> Scene:
    return compose(rng, faces, random_shot(rng, kind, long_side, faces))


def random_shot(rng: Random, kind: str, long_side: int, faces: FaceSet | None = None) -> Shot:
    mixed = kind == "mixed"
    kind = pick(rng, MIXTURE) if mixed else kind
    mould = TileMould(rng, faces.body, faces.back) if faces else TileMould(rng)
    flowers = mixed and faces is not None and OTHER in faces.faces
    if kind == "empty":
        return _empty_shot(rng, mould, long_side)
    hand = None if kind.endswith("walls") else _deal(rng, kind)
    # Only where it has a five does the lack of colour obscure a hand.
    fault = pick(rng, {k: n for k, n in FAULTS.items() if mixed or not hand or k != "colourless"})
    fault = fault if kind.startswith("obscured") else "none"
    laid = lay_hand(rng, mould, hand) if hand else _lone_wall(rng, mould)
    while True:
        shot = _shot(rng, mould, hand, laid, long_side, flowers)
        if shot.camera.tile_width(laid.blocks) >= NARROWEST * long_side and _in_plain_view(shot):
            if spoiled := _spoiled(rng, shot, fault):
                return spoiled
        elif rng.random() < 0.3:
            laid = lay_hand(rng, mould, hand) if hand else _lone_wall(rng, mould)


def _deal(rng: Random, kind: str) -> Hand:
    shapes: dict[str, Shape] = {"waiting": "waiting", "near": "near"}
    shape = shapes.get(kind, "waiting" if kind == "obscured" and rng.random() < 0.15 else "win")
    return deal_hand(rng, shape, rng.choice([1, 1, 1, 2, 2, 3, 4] + [0] * 9 * (kind != "melds")))


def _lone_wall(rng: Random, mould: TileMould) -> LaidHand:
    player = Player(rng, mould)
    shown = rng.sample([*KINDS, *RED_FIVES, "5z"], rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 4, 5]))
    if rng.random() < 0.12:
        blocks = player.row([player.tile(tile, "indicator") for tile in shown])
    else:
        ura = shown[len(shown) // 2 :] if len(shown) > 1 and rng.random() < 0.3 else []
        shown = shown[: len(shown) - len(ura)]
        blocks = wall(player, rng.randint(len(shown) + 1, 9), shown)
        below = player.row([player.tile(tile, "indicator") for tile in ura])
        blocks += moved(below, rng.uniform(0, 3), -mould.height - rng.uniform(0.1, 1.5))
    return LaidHand(moved(blocks, 0, -footprint(blocks)[0, 1]), None, (), False)


def _shot(
    rng: Random, mould: TileMould, hand: Hand | None, laid: LaidHand, long_side: int, flowers: bool
) -> Shot:
    rest = remaining_tiles(rng, hand or Hand((), (), None))
    game = rng.random() < 0.5
    if flowers and game:
        # Among the first pond's tiles.
        rest.insert(rng.randrange(2), OTHER)
    table = Table(rng, mould, laid, rest)
    if not hand:
        # A dead wall lies well inside the table.
        table.centre[1] -= rng.uniform(4, 7)
    set_table(table, game, indicators=hand is not None and rng.random() < (0.8 if game else 0.35))
    framed = [block for block in table.blocks if block.role not in ("clutter", "prop")]
    subject = framed if hand and rng.random() < 0.55 else laid.blocks
    camera = aim_camera(rng, subject, laid.standing, long_side, any_side=hand is None)
    return Shot(hand, laid, table.blocks, camera, mat=table.mat)


def _empty_shot(rng: Random, mould: TileMould, long_side: int) -> Shot:
    laid = LaidHand(
        prop(rng, mould, rng.choice(["paper", "paper", "keys", "box"])), None, (), False
    )
    table = Table(rng, mould, laid, [])
    for _ in range(rng.randint(0, 12)):
        table.put(prop(rng, mould), rng.gauss(0, 7), rng.gauss(0, 5), rng.uniform(0, 6.3))
    return Shot(None, laid, table.blocks, aim_camera(rng, laid.blocks, False, long_side, True))


def _subject_hidden(shot: Shot) -> list[float]:
    """For each tile of the hand, or each indicator of a lone wall. Only neighbours can hide one."""
    low, high = footprint(shot.laid.blocks) + np.array([[-3], [3]])
    near = [b for b in shot.blocks if (low < b.centre[:2]).all() and (b.centre[:2] < high).all()]
    roles = shot.subject_roles
    seen = seen_tiles(far_to_near(near, shot.camera), shot.camera, shot.fingers, shot.glare)
    hidden = [max(tile.hidden, tile.crowded * OBSCURED / 2) for tile in seen if tile.role in roles]
    return hidden + [1] * (sum(b.role in roles for b in shot.laid.blocks) - len(hidden))


def _in_plain_view(shot: Shot) -> bool:
    facing = all(shot.camera.sees_front(b) for b in shot.laid.blocks if b.role == "hand")
    return facing and max(_subject_hidden(shot)) <= CLEAR


def _spoiled(rng: Random, shot: Shot, fault: str) -> Shot | None:
    """None where the fault missed the hand, or a harmless finger hit it."""
    if fault == "colourless":
        return replace(shot, colourless=True)
    if fault == "none" and rng.random() > 0.1:
        return shot
    camera, blocks = shot.camera, shot.laid.blocks
    if fault == "cut-off":
        shot = replace(shot, camera=cut_off(rng, camera, blocks))
    else:
        # What hides the end of a row, or a tile that lies alone, is the hardest to notice.
        ends = [min(blocks, key=lambda b: b.centre[0]), max(blocks, key=lambda b: b.centre[0])]
        ends += [block for block in blocks if block.winning]
        block = rng.choice(ends if rng.random() < 0.45 else blocks)
        outline, width = camera.outline(block), camera.tile_width([block])
        down = outline[3] - outline[0]
        direction = math.atan2(down[1], down[0]) + rng.gauss(0, 0.7)
        distance = rng.uniform(1.5, 4) if fault == "none" else rng.uniform(-0.7, 0.5)
        spot = (
            outline.mean(0)
            + np.array([math.cos(direction), math.sin(direction)]) * distance * width
        )
        spot += np.array([rng.gauss(0, 0.2), rng.gauss(0, 0.2)]) * width
        if fault == "glare":
            shot = replace(shot, glare=glare_on(rng, spot, width))
        else:
            shot = replace(shot, fingers=tuple(reach_for(rng, spot, width, direction)))
    hidden = max(_subject_hidden(shot))
    return shot if (hidden <= CLEAR if fault == "none" else hidden >= OBSCURED) else None
