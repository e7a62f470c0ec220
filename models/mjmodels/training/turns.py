"""What the turn classifier learns from: whether the face in a crop lies sideways to it.

The tile classifier cannot say, being the same for every turn.
"""

import math

import numpy as np
import torch
from torch import Tensor

from mjmodels.classes import BACK
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import scaled
from mjmodels.shapes import rotation
from mjmodels.training.augment import Dice, pixel_centres
from mjmodels.training.bank import Cuts
from mjmodels.training.crops import NARROWEST, CropTask
from mjmodels.training.rarity import in_subject, rarity

# A person's box this much taller than wide holds an upright tile. A wide one may be foreshortened.
UPRIGHT_BOX = 1.25
COMMON_TILES_KEPT = 0.4


class TurnTask(CropTask):
    context = 2.5

    def _cut(self, photo: Photo, rng: np.random.Generator) -> Cuts:
        kept = np.array([tile != BACK for tile in photo.tiles], bool) & (photo.hidden <= 0.3)
        kept &= (rarity(photo) > 1) | (rng.random(len(kept)) < COMMON_TILES_KEPT)
        kept &= in_subject(photo) & (photo.tile_widths >= NARROWEST)
        if not photo.rendered:
            kept &= photo.views[:, 5] > UPRIGHT_BOX * photo.views[:, 2]
        labels = np.tile(np.array([0, 0, photo.pale_ink], np.float32), (kept.sum(), 1))
        return Cuts(photo, scaled(photo.views[kept], self.context), labels)

    def _grid(self, patches: Tensor, classes: Tensor, rendered: Tensor) -> tuple[Tensor, Tensor]:
        one, two = Dice(patches), Dice(patches, 2)
        quarters = one.uniform(0, 4).floor()
        # The detector's outline may have anything from the tile's own shape to its neighbours'.
        stretch = one.normal(0.07) + one.chance(0.3) * one.uniform(0, 0.3)
        sides = self.spec.margin * (torch.stack([stretch, -stretch], 1) + two.normal(0.05)).exp()
        matrix = sides[..., None] * rotation(quarters * math.pi / 2 + one.normal(0.08))
        places = pixel_centres(self.spec.size, patches.device).view(1, -1, 2)
        grid = places @ matrix.mT + two.normal(0.08)[:, None]
        return grid.view(-1, self.spec.size, self.spec.size, 2), quarters.long() % 2
