"""Which tiles are rare and hard, and so are shown to a network more than their share."""

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.data.photos import Photo

# A call hangs on its one sideways tile, and a white dragon has nothing on it but its edges.
SIDEWAYS_WEIGHT, BLANK_WEIGHT = 2.5, 2


def in_subject(photo: Photo) -> Floats:
    """True for the tiles that a player wants read, as opposed to ponds and walls."""
    return np.array([n not in photo.clutter for n in range(len(photo.tiles))], bool)


def rarity(photo: Photo) -> Floats:
    """A weight for each tile; 1 for most."""
    weights: Floats = 1.0 + BLANK_WEIGHT * np.array([tile == "5z" for tile in photo.tiles])
    subject = in_subject(photo)
    if photo.rendered and subject.any():
        doubled = 2 * np.arctan2(photo.views[:, 3], photo.views[:, 2])
        usual = np.arctan2(np.sin(doubled[subject]).sum(), np.cos(doubled[subject]).sum())
        sideways = subject & (np.cos(doubled - usual) < 0)
        # Many of them are another player's row, not calls.
        weights += SIDEWAYS_WEIGHT * sideways * (sideways.sum() <= 8)
    return weights
