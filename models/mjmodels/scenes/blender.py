"""The Blender back end. `bpy` pins Python and numpy, so it runs as a process of its own."""

import subprocess
import tempfile
from pathlib import Path
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.data.sampling import read_rgb
from mjmodels.errors import RefusedError
from mjmodels.scenes.blocks import mesh
from mjmodels.scenes.faces import FACE_SIZE
from mjmodels.scenes.prints import TABLE_ORIGIN, TABLE_SPAN
from mjmodels.scenes.scene import Scene

WORKER = Path(__file__).with_name("blender_worker.py")


class Blender:
    def __init__(self, python: Path) -> None:
        self._python = python
        self._process: subprocess.Popen[str] | None = None

    def draw(self, rng: Random, scene: Scene) -> Pixels:
        # It stays up between scenes, and ends when its input does.
        self._process = self._process or subprocess.Popen(
            [self._python, "-I", WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert self._process.stdin and self._process.stdout
        with tempfile.TemporaryDirectory() as folder:
            np.savez(Path(folder, "scene.npz"), allow_pickle=False, **describe(rng, scene))
            print(folder, file=self._process.stdin, flush=True)
            last = ""
            for last in self._process.stdout:
                if last.strip() == "scene drawn":
                    return read_rgb(Path(folder, "scene.png"))
        raise RefusedError(f"Blender stopped under {self._python}: {last.strip()}")


def describe(rng: Random, scene: Scene) -> dict[str, Floats]:
    """All blocks as one mesh. Their prints lie side by side in one picture, after a white one."""
    names = list(scene.prints)
    pale = [b.face for b in scene.blocks if scene.pale_ink and b.role != "prop"]
    body = np.array(next((b.colour for b in scene.blocks if b.role != "prop"), (1, 1, 1)))
    # Blender multiplies a body by its print, so a dark body is put into the print.
    prints = [
        cv2.resize(255 - p * (1 - body) if name in pale else p, FACE_SIZE).astype(np.uint8)
        for name, p in scene.prints.items()
    ]
    atlas = np.hstack([np.full((*FACE_SIZE[::-1], 3), 255, np.uint8), *prints])
    white = np.array([0.5 / (len(names) + 1), 0.5])
    points, places, colours, sides = [], [], [], []
    for block in scene.blocks:
        shape = mesh(block)
        face = shape.face_outline[:, :2] / block.size[:2] + 0.5
        printed = scene.camera.sees_front(block)
        face[:, 0] = (face[:, 0] + (names.index(block.face) + 1 if printed else 0)) / (
            len(names) + 1
        )
        local = np.vstack([shape.face_outline, shape.back_outline[::-1], *shape.quads])
        counts = [len(face), len(face), *[4] * len(shape.quads)]
        backed = np.repeat([False, True, *shape.backed], counts)
        points.append(block.centre + local @ block.axes.T)
        places.append(np.vstack([face, np.tile(white, (len(local) - len(face), 1))]))
        colours.append(np.where(backed[:, None], block.back_colour, block.colour))
        if printed and block.face in pale:
            colours[-1][: len(face)] = 1
        sides += counts
    camera = scene.camera
    return {
        "points": np.vstack(points),
        "places": np.vstack(places),
        "colours": np.vstack(colours),
        "sides": np.array(sides),
        "atlas": atlas,
        "table": scene.table,
        "table_frame": np.array([*TABLE_ORIGIN, TABLE_SPAN]),
        "pose": np.column_stack([camera.axes.T * [1, -1, -1], camera.position]),
        "lens": np.array([camera.focal, *camera.principal, *camera.size]),
        "light": scene.light,
        # The share of ambient light, the lamp's angle, the tiles' roughness, the engraving's depth.
        "look": np.array(
            [rng.uniform(*r) for r in ((0.2, 0.8), (0.05, 0.7), (0.15, 0.5), (0.01, 0.05))]
        ),
    }
