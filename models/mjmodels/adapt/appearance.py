"""What faces look like, judged by their pixels alone: the networks may not know the design."""

from collections.abc import Sequence

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.data.sampling import Pyramid, scaled

THUMBNAIL = (24, 32)
# The part of a face that holds none of its rim or of its neighbours.
INSIDE = 0.8


def negative(pixels: Pixels) -> Pixels:
    """Light and dark change places and hues stay, so that a dark set looks like a common one."""
    red, green, blue = cv2.split(pixels)
    lightest, darkest = cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)
    return np.asarray(cv2.merge([(own - darkest) + (255 - lightest) for own in (red, green, blue)]))


def thumbnails(pyramid: Pyramid, views: Floats) -> Floats:
    return np.array(
        [pyramid.sample(view, *THUMBNAIL) for view in scaled(views, INSIDE)], np.float32
    )


def bodies(faces: Floats) -> Floats:
    """The colour of each face where it is bare."""
    return np.asarray(np.median(faces, (1, 2)))


def contrasts(faces: Floats) -> Floats:
    """Of the middle of each face, which a loose outline still keeps clear of the table."""
    return np.asarray(faces[:, 5:-5, 3:-3].std((1, 2)).mean(1))


def has_pale_ink(faces: Floats) -> bool:
    """Ink covers the lesser part of a face, so it draws the mean away from the median."""
    return bool((faces.mean((1, 2)) - bodies(faces)).mean() > 0)


def likeness(faces: Floats, others: Floats) -> Floats:
    """The correlation of each face with each other, either way up and at the best small shift."""
    width, height = THUMBNAIL
    faces, others = (_smooth_grey(group) for group in (faces, others))
    others = _unit(others[:, 3:-3, 3:-3])
    best = np.full((len(faces), len(others)), -1, np.float32)
    for turned in (faces, faces[:, ::-1, ::-1]):
        for x, y in np.ndindex(7, 7):
            shifted = _unit(turned[:, y : y + height - 6, x : x + width - 6])
            np.maximum(best, shifted @ others.T, out=best)
    return best


def _smooth_grey(faces: Sequence[Floats] | Floats) -> Floats:
    return np.array([cv2.GaussianBlur(face.mean(2), (0, 0), 0.7) for face in faces])


def _unit(faces: Floats) -> Floats:
    flat = faces.reshape(len(faces), -1)
    flat = flat - flat.mean(1, keepdims=True)
    # The floor keeps the noise on a blank face from being like anything.
    return np.asarray(flat / np.sqrt((flat**2).sum(1, keepdims=True) + 9 * flat.shape[1]))
