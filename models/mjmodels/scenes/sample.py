"""A plain scene of a given hand, for tests, benchmarks and screenshots."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from mjmodels.scenes.arrange import LaidHand
from mjmodels.scenes.blocks import TileMould, footprint, moved
from mjmodels.scenes.camera import aim_camera
from mjmodels.scenes.compositor import composite
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.hands import Hand, Meld
from mjmodels.scenes.player import Player
from mjmodels.scenes.scene import Shot, compose
from mjscoring.tiles import parse_tiles

FELT = (28, 104, 78)


def sample_scene(
    art: Path,
    hand: str,
    win: str | None = None,
    melds: Sequence[tuple[str, str]] = (),
    dora: str = "",
    seed: int = 0,
    long_side: int = 1280,
) -> Image.Image:
    """A 16:9 picture of the hand on green felt, as a tidy player lays it.

    `hand` includes `win`, which lies sideways a little apart. `melds` are (kind, tiles), and
    `dora` shows on a short wall behind.
    """
    rng = Random(seed)
    mould = TileMould(rng)
    player = Player(rng, mould)
    player.ragged, player.slack, player.upside_down = 0.015, 0.01, 0
    concealed = list(parse_tiles(hand))
    row = list(concealed)
    if win:
        row.remove(win)
    blocks = player.row([player.tile(tile, "hand") for tile in row])
    groups = [player.row([player.tile(win, "hand", turned=True)])] if win else []
    called = tuple(Meld(kind, tuple(parse_tiles(tiles))) for kind, tiles in melds)
    for group in [*groups, *(player.meld(meld)[0] for meld in called)]:
        blocks += moved(group, footprint(blocks)[1, 0] + 0.5, 0)
    laid = LaidHand(list(blocks), win, called, standing=False)
    if dora:
        shown = [player.tile(tile, "indicator") for tile in parse_tiles(dora)]
        backs = [player.tile(None, "clutter") for _ in range(5)]
        blocks += moved(player.row([*backs[:2], *shown, *backs[2:]]), 4, 3.2)
    camera = aim_camera(rng, blocks, False, long_side, upright=True)
    dealt = Hand(tuple(concealed), called, win)
    scene = compose(rng, art_set(art), Shot(dealt, laid, blocks, camera))
    felt = np.random.default_rng(seed).normal(0, 3, (*scene.table.shape[:2], 1)) + FELT
    return Image.fromarray(composite(rng, replace(scene, table=felt.astype(np.uint8))))
