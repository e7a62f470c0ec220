"""Writes scenes as a COCO folder, with each hand's label in `hands.jsonl`."""

import json
import multiprocessing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import cv2
from PIL import Image

from mjmodels.arrays import Pixels
from mjmodels.data.coco import ANNOTATIONS, CATEGORIES
from mjmodels.errors import RefusedError
from mjmodels.scenes.blender import Blender
from mjmodels.scenes.compositor import composite
from mjmodels.scenes.lens import photograph
from mjmodels.scenes.scene import IN_HAND, Scene
from mjmodels.scenes.shots import random_scene
from mjmodels.scenes.sources import Sources
from mjmodels.scenes.visibility import SeenTile

Record = dict[str, Any]


@dataclass(frozen=True)
class Job:
    out: Path
    sources: Sources
    kind: str = "mixed"
    seed: int = 0
    long_side: int = 1280
    # A Python that has `bpy`; without one, the compositor draws.
    blender: Path | None = None


def render(job: Job, count: int, workers: int, advance: Callable[[], None]) -> None:
    if job.out.exists() and (not job.out.is_dir() or any(job.out.iterdir())):
        raise RefusedError(f"{job.out} is not an empty folder")
    job.out.mkdir(parents=True, exist_ok=True)
    images: list[Record] = []
    annotations: list[Record] = []
    with (job.out / "hands.jsonl").open("w", encoding="utf-8") as labels:
        for image, boxes, label in _rendered(job, count, workers):
            images.append(image)
            annotations += [{"id": len(annotations) + i, **box} for i, box in enumerate(boxes, 1)]
            labels.write(json.dumps(label) + "\n")
            advance()
    categories = [{"id": number, "name": name} for number, name in enumerate(CATEGORIES, 1)]
    document = {"categories": categories, "images": images, "annotations": annotations}
    (job.out / ANNOTATIONS).write_text(json.dumps(document, separators=(",", ":")))


_job: Job
_draw: Callable[[Random, Scene], Pixels]


def _start_worker(job: Job) -> None:
    global _job, _draw
    _job, _draw = job, Blender(job.blender).draw if job.blender else composite
    cv2.setNumThreads(1)


def _rendered(job: Job, count: int, workers: int) -> Iterator[tuple[Record, list[Record], Record]]:
    if workers == 1:
        _start_worker(job)
        yield from map(_render_one, range(1, count + 1))
        return
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker, (job,)) as pool:
        yield from pool.imap(_render_one, range(1, count + 1), chunksize=4)


def _render_one(number: int) -> tuple[Record, list[Record], Record]:
    # Seeded by its own number, a scene is the same whichever worker draws it.
    rng = Random(f"{_job.seed}/{_job.kind}/{number}")
    scene = random_scene(rng, _job.sources.pick(rng), _job.kind, _job.long_side)
    drawn = _draw(rng, scene)
    name = f"scene-{number:05}.jpg"
    quality = rng.choice([rng.randint(40, 80), rng.randint(80, 95)])
    Image.fromarray(photograph(rng, scene, drawn)).save(_job.out / name, quality=quality)
    return _records(number, name, scene)


def _box(tile: SeenTile) -> list[float]:
    low, high = tile.corners.min(0), tile.corners.max(0)
    return [round(float(value), 1) for value in (*low, *(high - low))]


def _records(number: int, name: str, scene: Scene) -> tuple[Record, list[Record], Record]:
    shot, (width, height) = scene.shot, scene.camera.size
    image = {
        "id": number,
        "file_name": name,
        "width": width,
        "height": height,
        "tile_set": scene.tile_set,
        "renderer": "blender" if _job.blender else "compositor",
        "pale_ink": scene.pale_ink,
        "fault": "colourless" if shot.colourless else "obstacle" * bool(shot.fingers or shot.glare),
    }
    seen = [(tile, _box(tile)) for tile in scene.tiles if tile.hidden < 0.95]
    boxes = [
        {
            "image_id": number,
            "category_id": CATEGORIES.index(tile.tile) + 1,
            "bbox": box,
            "area": round(box[2] * box[3]),
            "iscrowd": 0,
            "corners": tile.corners.round(1).ravel().tolist(),
            "hidden": round(tile.hidden, 2),
            "crowded": tile.crowded,
            "role": tile.role,
            "meld": tile.meld,
            "winning": tile.winning,
        }
        for tile, box in seen
    ]
    faces = [
        {"tile": tile.tile, "box": box, "in_hand": tile.role in IN_HAND}
        for tile, box in seen
        if tile.tile[0].isdigit()
    ]
    return image, boxes, {"file": name, **scene.label, "boxes": faces}
