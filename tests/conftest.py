import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mjmodels.classes import KINDS, RED_FIVES


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("MJBUILD_DATA")
    if not folder:
        pytest.skip("needs the data folder: set MJBUILD_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    """A data folder of three tile sets and two art sets, whose faces are random blocks."""
    root = tmp_path_factory.mktemp("toy-data")
    tiles, rng = (*KINDS, *RED_FIVES), np.random.default_rng(0)
    faces = [Image.fromarray(rng.integers(2, size=(4, 3), dtype=np.uint8) * 255) for _ in tiles]
    faces = [face.resize((40, 54), Image.Resampling.NEAREST).convert("RGB") for face in faces]
    for face in faces[len(KINDS) :]:
        face.paste("red", (10, 15, 30, 40))
    boxes = [[20 + 50 * (n % 10), 20 + 64 * (n // 10), 40, 54] for n in range(len(tiles))]
    photo = Image.new("RGB", (540, 300), "green")
    for face, box in zip(faces, boxes, strict=True):
        photo.paste(face, box[:2])
    for art in ("seen-art", "test-art"):
        (root / "art" / art).mkdir(parents=True)
        for tile, face in zip(tiles, faces, strict=True):
            face.save(root / "art" / art / f"{tile}.png")
    folder = root / "photos" / "train"
    folder.mkdir(parents=True)
    sets = ("training", "validation", "test")
    for name in sets:
        photo.save(folder / f"{name}.png")
    document = {
        "categories": [{"id": n, "name": tile} for n, tile in enumerate(tiles)],
        "images": [{"id": name, "file_name": f"{name}.png", "tile_set": name} for name in sets],
        "annotations": [
            {"image_id": name, "category_id": n, "bbox": box}
            for name in sets
            for n, box in enumerate(boxes)
        ],
    }
    (folder / "annotations.json").write_text(json.dumps(document))
    return root
