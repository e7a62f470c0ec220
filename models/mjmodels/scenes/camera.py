"""A pinhole camera, and where a player might hold it."""

import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.scenes.blocks import Block, about_z


@dataclass(frozen=True)
class Camera:
    position: Floats
    # Its rows are the picture's right, the picture's down, and the line of sight.
    axes: Floats
    focal: float
    # Where the line of sight meets the picture.
    principal: Floats
    size: tuple[int, int]

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self.axes.T
        return np.asarray(
            seen[..., :2] / np.maximum(seen[..., 2:], 0.5) * self.focal + self.principal
        )

    def table_homography(self) -> Floats:
        """From (x, y, 1) on the table to the picture."""
        lens = np.array([[self.focal, 0, 0], [0, self.focal, 0], [*self.principal, 1]]).T
        return np.asarray(lens @ np.column_stack([self.axes[:, :2], -self.axes @ self.position]))

    def sees_front(self, block: Block) -> bool:
        return float((self.position - block.centre) @ block.axes[:, 2]) > 0

    def outline(self, block: Block) -> Floats:
        """The picture's corners of whichever flat side of the block is towards the camera."""
        return self.project(block.corners(1 if self.sees_front(block) else -1))

    def tile_width(self, blocks: list[Block]) -> float:
        """How many pixels wide a tile is where the blocks are, with foreshortening evened out."""
        outlines = np.array([self.outline(block) for block in blocks])
        (ax, ay), (bx, by) = (
            (outlines[:, 2] - outlines[:, 0]).T,
            (outlines[:, 3] - outlines[:, 1]).T,
        )
        areas = np.abs(ax * by - ay * bx) / 2 / [b.size[0] * b.size[1] for b in blocks]
        return math.sqrt(float(np.median(areas)))


def aim_camera(
    rng: Random,
    subject: list[Block],
    standing: bool,
    long_side: int,
    any_side: bool = False,
    upright: bool = False,
) -> Camera:
    """Frames all of `subject`. `upright` keeps to a level, landscape 16:9 picture that it fills."""
    points = np.concatenate([block.vertices for block in subject])
    middle = (points.min(0) + points.max(0)) / 2
    elevation = math.radians(rng.uniform(18, 55) if standing else rng.triangular(24, 90, 58))
    # From the seat, from beside it, from a corner, and from across the table.
    bearings = [rng.gauss(0, 7), rng.uniform(-38, 38), rng.uniform(-65, 65), rng.gauss(180, 20)]
    bearing = math.radians(rng.choices(bearings, [58, 20, 14, 0 if standing else 8])[0])
    if any_side and rng.random() < 0.4:
        bearing = rng.uniform(0, 2 * math.pi)
    roll = rng.choices(
        [
            rng.gauss(0, 0.06),
            rng.gauss(0, 0.06) + rng.randrange(4) * math.pi / 2,
            rng.uniform(0, 7),
        ],
        [68, 19, 13],
    )[0]
    short_side = round(long_side * rng.choice([9 / 16, 3 / 4]))
    fill = rng.choices([rng.uniform(0.8, 0.985), rng.uniform(0.4, 0.8)], [68, 32])[0]
    portrait = (abs(math.sin(roll)) > 0.7) != (rng.random() < 0.1)
    if upright:
        bearing, roll, fill, portrait = rng.gauss(0, 0.03), rng.gauss(0, 0.03), 0.92, False
        elevation = math.radians(rng.uniform(55, 75))
        short_side = long_side * 9 // 16
    size = (short_side, long_side) if portrait else (long_side, short_side)

    sight = about_z(bearing) @ [0, math.cos(elevation), -math.sin(elevation)]
    right = about_z(bearing) @ [1, 0, 0]
    axes = about_z(roll) @ np.array([right, np.cross(sight, right), sight])
    distance = max(float(np.ptp(points, axis=0).max()), 14) * rng.uniform(0.7, 2.2)
    camera = Camera(middle - sight * distance, axes, 1, np.zeros(2), size)

    seen = camera.project(points)
    focal = fill * float((size / np.ptp(seen, axis=0)).min())
    spare = size - np.ptp(seen, axis=0) * focal
    place = np.array([rng.betavariate(2, 2), rng.betavariate(2, 2)])
    camera = replace(camera, focal=focal, principal=spare * place - seen.min(0) * focal)
    if upright or rng.random() < 0.85:
        return camera
    # People crop a photo to its row.
    low, high = np.sort(camera.project(points), axis=0)[[0, -1]]
    margin = camera.tile_width(subject) * rng.uniform(0.2, 2)
    low, high = np.maximum(low - margin, 0).round(), np.minimum(high + margin, size).round()
    width, height = np.maximum(high - low, 64).astype(int).tolist()
    return replace(camera, principal=camera.principal - low, size=(width, height))


def cut_off(rng: Random, camera: Camera, hand: list[Block]) -> Camera:
    """Shifts the picture until a third or more of an outermost tile has left it."""
    outlines = np.array([camera.outline(block) for block in hand])
    lengthwise = int(np.ptp(outlines.reshape(-1, 2), axis=0).argmax())
    axis = lengthwise if rng.random() < 0.75 else 1 - lengthwise
    far_edge = rng.random() < 0.5
    along = outlines[..., axis] * (-1 if far_edge else 1)
    outermost = along[along.mean(1).argmin()]
    edge = outermost.min() + np.ptp(outermost) * rng.uniform(0.33, 0.8)
    if axis == lengthwise and rng.random() < 0.4:
        edge += np.ptp(outermost) * rng.uniform(0.3, 2)
    principal = camera.principal.copy()
    principal[axis] += camera.size[axis] + edge if far_edge else -edge
    return replace(camera, principal=principal)
