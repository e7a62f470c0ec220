"""Solid blocks on a table. A tile is 1 wide; x runs right, y away from the player, z up."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

import numpy as np

from mjmodels.arrays import Floats

Colour = tuple[float, float, float]
QUARTER = math.pi / 2
# The face's corners, then the back's, each clockwise from the top left as seen from outside.
VERTICES = (
    np.array([[x * z, y, z] for z in (1, -1) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]) / 2
)


@dataclass(frozen=True)
class Block:
    centre: Floats
    # Its columns are the face's right, the face's up, and the direction that the face looks in.
    axes: Floats
    size: tuple[float, float, float]
    colour: Colour
    back_colour: Colour
    # The share of the thickness that has the back's colour.
    back_share: float
    bevel: float
    # A tile's name, or for any other thing the name of a print in `mjmodels.scenes.prints`.
    face: str
    # "hand", "meld", "indicator", "north", "clutter", or "prop" for what is no tile.
    role: str
    # Which of the hand's melds it belongs to.
    meld: int | None = None
    # It is the tile that is marked as the last.
    winning: bool = False

    def corners(self, side: int) -> Floats:
        """The corners of the face (side 1) or of the back (side −1)."""
        return self.vertices[:4] if side == 1 else self.vertices[4:]

    @cached_property
    def vertices(self) -> Floats:
        return np.asarray(self.centre + (VERTICES * self.size) @ self.axes.T)


def about_z(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


FACE_DOWN = np.diag([-1.0, 1, -1])
STANDING = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


def moved(blocks: list[Block], x: float, y: float, angle: float = 0) -> list[Block]:
    """The blocks turned about the origin, then shifted."""
    turn, shift = about_z(angle), np.array([x, y, 0])
    return [replace(b, centre=turn @ b.centre + shift, axes=turn @ b.axes) for b in blocks]


def footprint(blocks: list[Block]) -> Floats:
    """The lowest x and y, and the highest."""
    axes, sizes = np.array([b.axes[:2] for b in blocks]), np.array([b.size for b in blocks])
    reach = (np.abs(axes) * sizes[:, None]).sum(2) / 2
    centres = np.array([b.centre[:2] for b in blocks])
    return np.array([(centres - reach).min(0), (centres + reach).max(0)])


BACK_COLOURS: list[Colour] = [
    *[(0.95, 0.65, 0.15), (0.9, 0.55, 0.2), (0.95, 0.78, 0.25), (0.1, 0.22, 0.65)] * 2,
    *[(0.15, 0.45, 0.8), (0.1, 0.5, 0.3), (0.7, 0.12, 0.15), (0.12, 0.12, 0.14), (0.75, 0.6, 0.35)],
    *[(0.9, 0.5, 0.65), (0.45, 0.25, 0.6)],
]


class TileMould:
    """Makes the tiles of one physical set."""

    def __init__(self, rng: Random, body: Colour | None = None, back: Colour | None = None) -> None:
        self.height, self.thickness = rng.uniform(1.27, 1.42), rng.uniform(0.52, 0.88)
        ivory = rng.choice([rng.uniform(-0.03, 0.05), rng.uniform(0, 0.12), rng.uniform(0, 0.3)])
        red, green, blue = (min(c * rng.uniform(0.85, 1.15), 1) for c in rng.choice(BACK_COLOURS))
        self.blank = Block(
            centre=np.zeros(3),
            axes=np.eye(3),
            size=(1, self.height, self.thickness),
            colour=body or (0.93, 0.93 - ivory * 0.3, 0.92 - ivory),
            back_colour=back or (red, green, blue),
            back_share=rng.uniform(0.18, 0.42),
            bevel=rng.uniform(0.04, 0.14),
            face="5z",
            role="clutter",
        )

    def lying(
        self, tile: str, role: str, x: float, y: float, angle: float = 0, floor: float = 0
    ) -> Block:
        centre = np.array([x, y, floor + self.thickness / 2])
        return replace(self.blank, centre=centre, axes=about_z(angle), face=tile, role=role)

    def face_down(self, role: str, x: float, y: float, angle: float = 0, floor: float = 0) -> Block:
        block = self.lying("5z", role, x, y, angle, floor)
        return replace(block, axes=block.axes @ FACE_DOWN)

    def standing(
        self, tile: str, role: str, x: float, y: float, angle: float, flip: float
    ) -> Block:
        axes = about_z(angle) @ STANDING @ about_z(flip)
        centre = np.array([x, y, self.height / 2])
        return replace(self.blank, centre=centre, axes=axes, face=tile, role=role)


@dataclass(frozen=True)
class Mesh:
    """A block with rounded edges, in its own axes, without its two flat ends."""

    quads: Floats
    normals: Floats
    # For each quad: whether it has the back's colour, and whether it is on a bevel.
    backed: Floats
    bevelled: Floats
    face_outline: Floats
    back_outline: Floats


@cache
def _outline_directions() -> tuple[Floats, Floats]:
    angles = np.array([(corner + step / 2) * QUARTER for corner in range(4) for step in range(3)])
    signs = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], 3, 0)
    return signs, np.column_stack([np.cos(angles), np.sin(angles)])


def mesh(block: Block) -> Mesh:
    half = np.array(block.size) / 2
    bevel = min(block.bevel, half.min() * 0.45)
    rounding = min(bevel * 1.35, half[:2].min())
    signs, outwards = _outline_directions()
    seam = float(np.clip(half[2] * (2 * block.back_share - 1), bevel - half[2], half[2] - bevel))
    # From the face to the back: how far each ring is drawn in, and its height.
    top = [(bevel, half[2]), (bevel * 0.3, half[2] - bevel * 0.3), (0, half[2] - bevel)]
    levels = np.array([*top, (0, seam), *((inset, -z) for inset, z in reversed(top))])
    flat = signs * (half[:2] - rounding) + outwards * (rounding - levels[:, 0, None, None])
    rings = np.dstack([flat, np.broadcast_to(levels[:, 1:], flat.shape[:2])])
    following = np.roll(rings, -1, 1)
    quads = np.stack([rings[:-1], rings[1:], following[1:], following[:-1]], 2).reshape(-1, 4, 3)
    normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    band = np.repeat(np.arange(6), len(signs))
    return Mesh(quads, normals, band >= 3, (band < 2) | (band > 3), rings[0], rings[-1])
