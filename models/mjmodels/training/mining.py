"""Finds decoys: what a detector takes for tiles in scenes, where every real tile is labelled."""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from mjmodels.arrays import Floats
from mjmodels.data.coco import ANNOTATIONS
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import Pyramid, read_rgb
from mjmodels.files import write_atomically
from mjmodels.inputs import DETECTOR_MULTIPLE, DETECTOR_STRIDE
from mjmodels.shapes import axes_of, decode, inverse
from mjmodels.training.rarity import in_subject

TILE_WIDTH = 26
LEAST_SCORE = 0.4
MOST_DECOYS = 5
LARGEST_SIDE = 640


def mine(
    detector: nn.Module, folder: Path, scenes: Sequence[Photo], advance: Callable[[], None]
) -> int:
    """Adds each scene's decoys to its entry in the folder's annotations. Returns their number."""
    decoys = {}
    for scene in scenes:
        decoys[scene.path.name] = find_decoys(detector, scene).round(1).tolist()
        advance()
    file = folder / ANNOTATIONS
    document = json.loads(file.read_bytes())
    for image in document["images"]:
        image["decoys"] = image.get("decoys", []) + decoys[image["file_name"]]
    write_atomically(file, json.dumps(document, separators=(",", ":")).encode())
    return sum(map(len, decoys.values()))


@torch.no_grad()
def find_decoys(detector: nn.Module, scene: Photo) -> Floats:
    """Views of false faces, the most convincing first."""
    if not scene.exhaustive:
        return np.zeros((0, 6))
    pixels = read_rgb(scene.path)
    widths = scene.tile_widths[in_subject(scene)]
    tile_width = float(np.median(widths)) if len(widths) else 0
    step = max(tile_width / TILE_WIDTH, max(pixels.shape) / LARGEST_SIDE)
    height, width = (
        math.ceil(n / step / DETECTOR_MULTIPLE) * DETECTOR_MULTIPLE for n in pixels.shape[:2]
    )
    whole = np.array([width, height, width, 0, 0, height]) * step / 2
    scaled = torch.from_numpy(Pyramid(pixels).sample(whole, width, height))
    planes = detector(scaled[None].permute(0, 3, 1, 2) / 255)[0]
    scores = planes[0].sigmoid()
    peaks = scores == nn.functional.max_pool2d(scores[None], 3, 1, 1)[0]
    cells = torch.nonzero(peaks & (scores > LEAST_SCORE))
    cells = cells[scores[cells[:, 0], cells[:, 1]].argsort(descending=True)]
    found = planes[:, cells[:, 0], cells[:, 1]].T
    centres = (cells.flip(1) + 0.5 + found[:, 2:4]) * DETECTOR_STRIDE * step
    views = torch.cat([centres, decode(found[:, 4:11]).mT.flatten(1) * step], 1)

    tiles = torch.from_numpy(scene.views)
    offsets = inverse(axes_of(tiles)) @ (centres[:, None] - tiles[:, :2])[..., None]
    apart = (offsets.abs().amax((2, 3)) > 1).all(1)
    return np.asarray(views[apart][:MOST_DECOYS], float)
