"""A design that no released model has seen: pale ink on black tiles, with corner numerals."""

import math
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mjmodels.classes import KINDS, RED_FIVES, plain
from mjmodels.scenes.arrange import LaidHand
from mjmodels.scenes.blocks import TileMould, moved
from mjmodels.scenes.camera import aim_camera
from mjmodels.scenes.compositor import composite
from mjmodels.scenes.faces import FACE_SIZE, FaceSet
from mjmodels.scenes.hands import Hand
from mjmodels.scenes.lens import photograph
from mjmodels.scenes.player import Player
from mjmodels.scenes.scene import Shot, compose

INKS = {"m": (240, 215, 140), "p": (170, 215, 245), "s": (170, 235, 180), "z": (235, 235, 230)}
RED = (250, 75, 70)
# Places on a 3×3 grid, as on dice.
PIPS = ["4", "17", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]


def draw_face(tile):
    """The ink alone on black, at 384×512."""
    face = Image.new("RGB", (384, 512))
    pen = ImageDraw.Draw(face)
    rank, suit = int(plain(tile)[0]), tile[1]
    ink = RED if tile in (*RED_FIVES, "7z") else INKS["s" if tile == "6z" else suit]

    def write(text, x, y, size):
        pen.text((x, y), text, ink, ImageFont.load_default(size), "mm", stroke_width=size // 40)

    if suit != "z":
        write(str(rank), 78, 92, 125)
    if suit == "m":
        write(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][rank - 1], 196, 245, 165)
        pen.line([(90, 440), (140, 365), (192, 440), (244, 365), (294, 440)], ink, 22)
    elif suit in "ps":
        size = 2.4 if rank == 1 else 1
        for place in map(int, PIPS[rank - 1]):
            x, y = 108 + place % 3 * 92, 205 + place // 3 * 108
            if suit == "p":
                pen.circle((x, y), 38 * size, outline=ink, width=round(15 * size))
            else:
                leaf = [(0, -50), (23, 0), (0, 50), (-23, 0)]
                pen.polygon([(x + dx * size, y + dy * size) for dx, dy in leaf], ink)
    elif rank <= 4:
        write("ESWN"[rank - 1], 192, 215, 270)
        pen.line([(80, 410), (304, 410)], ink, 24)
    elif rank == 5:
        pen.rounded_rectangle((75, 90, 309, 422), 40, outline=ink, width=20)
    elif rank == 6:
        angles = [(n * math.pi / 5, 62 if n % 2 else 155) for n in range(10)]
        pen.polygon([(192 + r * math.sin(a), 265 - r * math.cos(a)) for a, r in angles], ink)
    else:
        pen.line([(192, 70), (192, 442)], ink, 44)
        pen.line([(70, 200), (314, 200)], ink, 44)
    return face


@cache
def night_set():
    faces = {
        tile: [np.asarray(ImageOps.invert(draw_face(tile)).resize(FACE_SIZE, Image.Resampling.BOX))]
        for tile in (*KINDS, *RED_FIVES)
    }
    return FaceSet("night", faces, photographed=True, body=(0.1, 0.1, 0.12), pale_ink=True)


def photo_of(faces, rows, seed, long_side=1280, plain_table=False):
    """Rows of touching tiles, as a phone sees them, and each tile's centre in reading order."""
    rng = Random(seed)
    player = Player(rng, TileMould(rng, faces.body))
    player.ragged, player.slack = min(player.ragged, 0.03), min(player.slack, 0.01)
    blocks = []
    for number, row in enumerate(rows):
        blocks += moved(player.row([player.tile(tile, "hand") for tile in row]), 0, -2.2 * number)
    camera = aim_camera(rng, blocks, False, long_side, upright=True)
    hand = Hand(tuple(tile for row in rows for tile in row), (), None)
    scene = compose(rng, faces, Shot(hand, LaidHand(blocks, None, (), False), blocks, camera))
    if plain_table:
        scene = replace(scene, table=np.full_like(scene.table, (40, 120, 90)))
    picture = Image.fromarray(photograph(rng, scene, composite(rng, scene)))
    return picture, np.array([camera.outline(block).mean(0) for block in blocks])
