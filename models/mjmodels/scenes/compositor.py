"""The fast back end: flat-shaded blocks, painted from far to near at twice the size."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.scenes.blocks import Block, Mesh, mesh
from mjmodels.scenes.prints import TABLE_ORIGIN, TABLE_PIXELS, TABLE_SPAN
from mjmodels.scenes.scene import Scene
from mjmodels.scenes.visibility import SUBPIXEL_BITS, fill, fixed_point

OVERSAMPLE = 2
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass(frozen=True)
class Shading:
    light: Floats
    # The share of light that comes from all around; near 1, the seams between tiles vanish.
    ambient: float
    gloss: float
    # How much light is lost in the crevices that bevels make.
    crevice: float
    # Sides pick up the table's colour.
    bounce: Floats
    # The room is mirrored in edges that turn away, which is all that shows a black tile's shape.
    sheen: float

    def colours(self, base: Floats, normals: Floats, sight: Floats) -> Floats:
        halfway = (self.light + sight) / np.linalg.norm(self.light + sight)
        direct = np.maximum(normals @ self.light, 0) / max(self.light[2], 0.75)
        lit = self.ambient * (0.86 + 0.14 * normals[:, 2]) + (1 - self.ambient) * direct
        tint = 1 + (1 - np.abs(normals[:, 2:])) * self.bounce
        shine = self.gloss * np.maximum(normals @ halfway, 0) ** 30
        shine += self.sheen * (
            0.15 + (1 - np.abs(normals @ sight)) ** 2 * np.abs(normals[:, 2]) * 4
        )
        return np.asarray(base * lit[:, None] * tint + shine[:, None])


def composite(rng: Random, scene: Scene) -> Pixels:
    table_colour = scene.table[::32, ::32].mean((0, 1)) / 255
    shading = Shading(
        light=scene.light,
        ambient=rng.uniform(0.5, 0.95) if rng.random() < 0.85 else rng.uniform(0.2, 0.5),
        gloss=rng.uniform(0, 0.35),
        sheen=rng.uniform(0.03, 0.25) if scene.pale_ink else rng.choice([0, rng.uniform(0, 0.12)]),
        crevice=rng.choice([0, rng.uniform(0, 0.15), rng.uniform(0, 0.4)]),
        bounce=(table_colour - 0.6) * rng.uniform(0, 0.35),
    )
    canvas = cv2.resize(_table(rng, scene), None, fx=OVERSAMPLE, fy=OVERSAMPLE)
    meshes: dict[tuple[float, float, float], Mesh] = {}
    for block in scene.blocks:
        if block.size not in meshes:
            meshes[block.size] = mesh(block)
        _paint(canvas, scene, shading, block, meshes[block.size], rng.gauss(1, 0.015))
    return cv2.resize(canvas, scene.camera.size, interpolation=cv2.INTER_AREA)


def _table(rng: Random, scene: Scene) -> Pixels:
    camera, unit = scene.camera, TABLE_SPAN / TABLE_PIXELS
    left, near = TABLE_ORIGIN
    homography = camera.table_homography() @ [[unit, 0, left], [0, unit, near], [0, 0, 1]]
    # Wrapping takes constant time however far off the horizon is, which mirroring does not.
    table = cv2.warpPerspective(scene.table, homography, camera.size, borderMode=cv2.BORDER_WRAP)
    shadow: Pixels = np.full((camera.size[1] // 4, camera.size[0] // 4), 255, np.uint8)
    darkness = 255 * rng.uniform(0.3, 0.9)
    for block in scene.blocks:
        corners = block.vertices
        cast = corners - corners[:, 2:] * scene.light / scene.light[2]
        fill(shadow, camera.project(np.concatenate([cast, corners * [1, 1, 0]])) / 4, darkness)
    shadow = cv2.GaussianBlur(
        shadow, (0, 0), min(scene.tile_width, 120) / 4 * rng.uniform(0.04, 0.3)
    )
    return cv2.multiply(table, cv2.merge([cv2.resize(shadow, camera.size)] * 3), scale=1 / 255)


def _paint(
    canvas: Pixels, scene: Scene, shading: Shading, block: Block, shape: Mesh, tone: float
) -> None:
    camera = scene.camera

    def on_canvas(points: Floats) -> Floats:
        return camera.project(block.centre + points @ block.axes.T) * OVERSAMPLE

    sight = camera.position - block.centre
    facing = ((sight @ block.axes - shape.quads[:, 0]) * shape.normals).sum(1) > 0
    front = camera.sees_front(block)
    normals = np.vstack([shape.normals[facing], [0, 0, 1 if front else -1]]) @ block.axes.T
    backed = np.append(shape.backed[facing], not front)
    base = np.where(backed[:, None], block.back_colour, block.colour) * tone
    base[:-1] *= 1 - shading.crevice * np.abs(normals[:-1] @ block.axes[:, :1])
    colours = (shading.colours(base, normals, sight / np.linalg.norm(sight)) * 235).tolist()
    flat_side = on_canvas(shape.face_outline if front else shape.back_outline)
    polygons = [*fixed_point(on_canvas(shape.quads[facing])), fixed_point(flat_side)]
    for polygon, colour in zip(polygons, colours, strict=True):
        cv2.fillConvexPoly(canvas, polygon, colour, cv2.LINE_8, SUBPIXEL_BITS)
    if front and block.face != "blank":
        pale = scene.pale_ink and block.role != "prop"
        _print(canvas, scene.prints[block.face], camera.outline(block) * OVERSAMPLE, pale)


def _print(canvas: Pixels, picture: Pixels, outline: Floats, pale: bool) -> None:
    left, top = np.maximum(outline.min(0), 0).astype(int)
    right, bottom = np.minimum(outline.max(0) + 1, canvas.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    target = (outline - [left + 0.5, top + 0.5]).astype(np.float32)
    source = (SQUARE * picture.shape[1::-1] - 0.5).astype(np.float32)
    homography = cv2.getPerspectiveTransform(source, target)
    ink = cv2.warpPerspective(
        picture, homography, (right - left, bottom - top), borderValue=[255] * 3
    )
    region = canvas[top:bottom, left:right]
    if pale:
        region[:] = 255 - cv2.multiply(255 - region, ink, scale=1 / 255)
    else:
        region[:] = cv2.multiply(region, ink, scale=1 / 255)
