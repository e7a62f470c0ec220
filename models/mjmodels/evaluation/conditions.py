"""mjtensu's 15 conditions, as homographies from a crop's −1..1 to its labelled box's −1..1."""

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.evaluation.warps import SQUARE, apply, frame, pitch, turn, yaw

# Two pixels of our 40-pixel crop, which is more than two of mjtensu's 64.
SHIFT = 0.1


def _seen(change: Floats) -> Floats:
    return np.linalg.inv(change)


def _recropped(change: Floats, error: Floats | None = None) -> Floats:
    corners = apply(change, SQUARE)
    low, high = corners.min(0), corners.max(0)
    box = frame(*(low + high) / 2, *(high - low) / 2)
    return np.asarray(np.linalg.inv(change) @ (box if error is None else box @ error))


CONDITIONS: dict[str, Floats] = {
    "unchanged": np.eye(3),
    "x scale 0.85": _seen(frame(0, 0, 0.85, 1)),
    "x scale 0.75": _seen(frame(0, 0, 0.75, 1)),
    "y scale 0.85": _seen(frame(0, 0, 1, 0.85)),
    "yaw -0.10": _seen(yaw(-0.1)),
    "yaw +0.10": _seen(yaw(0.1)),
    "yaw +0.15": _seen(yaw(0.15)),
    "pitch +0.10": _seen(pitch(0.1)),
    "yaw -0.10, turned, recropped": _recropped(turn(-20) @ yaw(-0.1)),
    "yaw +0.10, turned, recropped": _recropped(turn(20) @ yaw(0.1)),
    "yaw +0.15, badly recropped": _recropped(yaw(0.15), frame(0.08, -0.06, 1.05, 0.96)),
    "shifted left": frame(SHIFT, 0, 1, 1),
    "shifted right": frame(-SHIFT, 0, 1, 1),
    "shifted up": frame(0, SHIFT, 1, 1),
    "shifted down": frame(0, -SHIFT, 1, 1),
}
