"""The frame that the benchmark reads: 1280×720, with 17 tiles face up, two of them fives."""

import numpy as np

from mjbuild.node.tile_art import app_tile_art
from mjmodels.arrays import Pixels
from mjmodels.scenes.sample import sample_scene

HAND = "234m567p345678s11z"
INDICATORS = "3p9m6z"


def scene() -> Pixels:
    return np.asarray(sample_scene(app_tile_art(), HAND, win="8s", dora=INDICATORS))
