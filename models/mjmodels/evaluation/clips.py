"""The live reader, on simulated hand-held clips of the photos."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
from PIL import Image

from mjmodels.evaluation.hands import spell
from mjmodels.evaluation.labels import Label, Reader, Tiles
from mjmodels.evaluation.results import Result
from mjmodels.evaluation.stress import with_gains
from mjmodels.evaluation.warps import frame, warp
from mjmodels.pictures import draw_reading, open_picture

CLIPS, FRAMES = 50, 10
# In tile widths.
SHAKE, MOTION_BLUR = 0.5, 0.2
EXPOSURE_DRIFT = 0.3
BLUR_STEPS = 9


def measure_clips(reader: Reader, labels: Sequence[Label], advance: Callable[[], None]) -> Result:
    result = Result("clips")
    for number in range(CLIPS):
        label = labels[number % len(labels)]
        readings = []
        for index, shot in enumerate(clip(label, Random(number))):
            readings.append(reader.live(shot, first=index == 0))
        sure = [Tiles.of(reading) for reading in readings if reading["sure"]]
        wrong = [tiles for tiles in sure if tiles != label.tiles]
        result.count(f"settled within {FRAMES} frames", bool(sure))
        result.count("settled on a wrong hand", bool(wrong))
        if wrong or not sure:
            last = readings[-1]
            detail = (
                f"SURE of {spell(wrong[0])}" if wrong else f"unsure: {', '.join(last['hints'])}"
            )
            result.fail(
                f"clip {number} of {label.path.name}", "live", detail, draw_reading(shot, last)
            )
        advance()
    return result


def clip(label: Label, rng: Random) -> Iterator[Image.Image]:
    """1280×720 frames, or 720×1280, with room around the photo for the shake."""
    picture = open_picture(label.path)
    tile = label.tile_width(picture)
    size = (1280, 720) if picture.width >= picture.height else (720, 1280)
    scale = min(f / (p + 2 * tile) for f, p in zip(size, picture.size, strict=True))
    centred = frame(picture.width / 2, picture.height / 2, 1 / scale, 1 / scale)
    tile *= scale
    pad = math.ceil(tile)
    stage = warp(
        picture,
        centred @ frame(-size[0] / 2 - pad, -size[1] / 2 - pad, 1, 1),
        (size[0] + 2 * pad, size[1] + 2 * pad),
    )

    def shot(x: float, y: float) -> Image.Image:
        left, top = round(pad + x * tile), round(pad + y * tile)
        return stage.crop((left, top, left + size[0], top + size[1]))

    phase = rng.uniform(0, 2 * math.pi)
    for index in range(FRAMES):
        x, y, heading = (
            rng.uniform(-SHAKE, SHAKE),
            rng.uniform(-SHAKE, SHAKE),
            rng.uniform(0, math.pi),
        )
        picture = shot(x, y)
        if index % 3 == 2:
            steps = np.linspace(-MOTION_BLUR / 2, MOTION_BLUR / 2, BLUR_STEPS)
            shots = (shot(x + s * math.cos(heading), y + s * math.sin(heading)) for s in steps)
            total = sum(np.asarray(one, np.uint16) for one in shots)
            picture = Image.fromarray(np.asarray(total // BLUR_STEPS, np.uint8))
        exposure = 1 + EXPOSURE_DRIFT * math.sin(phase + 2 * math.pi * index / FRAMES)
        yield with_gains(picture, exposure, exposure, exposure)
