"""What the camera sees of each block."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import BACK
from mjmodels.scenes.blocks import Block
from mjmodels.scenes.camera import Camera
from mjmodels.scenes.obstacles import Finger, Glare

SUBPIXEL_BITS = 3
# A face seen at a flatter angle than this sine is only an edge.
GRAZING = 0.22


@dataclass(frozen=True)
class SeenTile:
    tile: str
    role: str
    corners: Floats
    hidden: float
    crowded: bool
    meld: int | None
    winning: bool


def fixed_point(points: Floats) -> Pixels:
    """Picture coordinates as OpenCV's polygon functions take them."""
    return np.asarray(np.rint(np.clip(points - 0.5, -2e4, 2e4) * 2**SUBPIXEL_BITS).astype(np.int32))


def fill(canvas: Pixels, points: Floats, colour: float) -> None:
    cv2.fillConvexPoly(
        canvas, cv2.convexHull(fixed_point(points)), [colour], cv2.LINE_8, SUBPIXEL_BITS
    )


def far_to_near(blocks: list[Block], camera: Camera) -> list[Block]:
    """The blocks in the picture, each after all that it can hide."""
    corners = np.array([b.vertices for b in blocks])
    seen = camera.project(corners)
    low, high = seen.min(1), seen.max(1)
    ahead = ((corners - camera.position) @ camera.axes[2]).min(1) > 1
    kept = np.flatnonzero(ahead & (high > 0).all(1) & (low < camera.size).all(1))
    if not len(kept):
        return []
    blocks, corners, low, high = [blocks[i] for i in kept], corners[kept], low[kept], high[kept]

    # For each pair, the side of the first block beyond which the second lies most clearly.
    normals = np.array([np.concatenate([b.axes.T, -b.axes.T]) for b in blocks])
    offsets = np.einsum("nsd,ncd->nsc", normals, corners).max(2)
    reach = (normals.reshape(-1, 3) @ corners.reshape(-1, 3).T).reshape(len(blocks), 6, -1, 8)
    clearance = reach.min(3) - offsets[..., None]
    camera_beyond = normals @ camera.position > offsets
    behind = np.take_along_axis(camera_beyond, clearance.argmax(1), 1)
    best = clearance.max(1)
    behind = np.where(best >= best.T, behind, ~behind.T)
    behind &= (low[:, None] < high).all(2) & (low < high[:, None]).all(2)
    np.fill_diagonal(behind, False)

    distance = np.linalg.norm(corners.mean(1) - camera.position, axis=1)
    waiting = behind.sum(0) - distance / (distance.max() + 1)
    order = []
    for _ in blocks:
        index = int(waiting.argmin())
        order.append(blocks[index])
        waiting -= behind[index]
        waiting[index] = np.inf
    return order


def seen_tiles(
    blocks: list[Block], camera: Camera, fingers: Sequence[Finger], glare: Glare | None
) -> list[SeenTile]:
    """Each tile's face or back, for blocks ordered from far to near."""
    owner = np.zeros(camera.size[::-1], np.uint16)
    skin = np.zeros(camera.size[::-1], np.uint8)
    outlines = [camera.outline(block) for block in blocks]
    for number, (block, outline) in enumerate(zip(blocks, outlines, strict=True), 1):
        fill(owner, camera.project(block.vertices), 0)
        fill(owner, outline, number)
    for finger in fingers:
        finger.draw(owner, 0)
        finger.draw(skin, 1)
    if glare:
        glare.draw(owner, 0)
    tiles = []
    for number, (block, outline) in enumerate(zip(blocks, outlines, strict=True), 1):
        if block.role == "prop":
            continue
        sight = camera.position - block.centre
        grazing = abs(sight @ block.axes[:, 2]) < GRAZING * np.linalg.norm(sight)
        hidden = 1 - float((_probe(owner, outline) == number).mean())
        beside = outline[1] - outline[0]
        crowded = bool(fingers) and any(
            _probe(skin, outline + s).mean() > 0.5 for s in (beside, -beside)
        )
        name = block.face if camera.sees_front(block) else BACK
        hidden = max(hidden, 0.9 * grazing)
        tiles.append(
            SeenTile(name, block.role, outline, hidden, crowded, block.meld, block.winning)
        )
    return tiles


_STEPS = (np.arange(8) + 0.5) / 8
_WEIGHTS = np.array(
    [[(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v] for u in _STEPS for v in _STEPS]
)


def _probe(canvas: Pixels, outline: Floats) -> Pixels:
    """The canvas at 64 points spread over the outline; 0 where they leave it."""
    x, y = np.floor(_WEIGHTS @ outline).astype(int).T
    height, width = canvas.shape
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    rows, columns = y.clip(0, height - 1), x.clip(0, width - 1)
    nearest: Pixels = canvas[rows, columns]
    nearest[~inside] = 0
    return nearest
