"""Data sets as the labelling tools export them, and as people change them afterwards."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from mjmodels.data.folders import load_photos, load_test_photos
from mjmodels.data.sampling import read_rgb
from mjmodels.errors import RefusedError

ROW, NAMES = "0 .2 .4 .2 .6", "names: [1m]"


def picture(size=(200, 100), kind="JPEG", **options):
    saved = io.BytesIO()
    Image.new("RGB", size).save(saved, kind, **options)
    return saved.getvalue()


PHOTO = picture()


def coco(name="a.jpg", image=(), box=(), more=()):
    first = {"id": 7, "file_name": name, "width": 200, "height": 100, **dict(image)}
    box = {"image_id": 7, "category_id": 1, "bbox": [20, 10, 40, 60], **dict(box)}
    categories = [{"id": 1, "name": "1m"}]
    return json.dumps({"images": [first, *more], "annotations": [box], "categories": categories})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def assert_has_the_box(photo):
    height, width, _ = read_rgb(photo.path).shape
    assert photo.tiles == ("1m",)
    assert np.allclose(photo.views / ([width, height] * 3), [[0.2, 0.4, 0.1, 0, 0, 0.3]])


# Each gives the files of one part, whose photo is named after the part.
DIVIDED = {
    "Roboflow COCO": lambda p: {
        f"{p}/_annotations.coco.json": coco(f"{p}.jpg"),
        f"{p}/{p}.jpg": PHOTO,
    },
    "Roboflow YOLO": lambda p: {
        "data.yaml": NAMES,
        f"{p}/images/{p}.jpg": PHOTO,
        f"{p}/labels/{p}.txt": ROW,
    },
    "Ultralytics": lambda p: {
        "tiles.yaml": NAMES,
        f"images/{p}/day 1/{p}.jpg": PHOTO,
        f"labels/{p}/day 1/{p}.txt": ROW,
    },
    "Ultralytics with lists": lambda p: {
        "data.yaml": NAMES,
        f"{p}.txt": f"./images/{p}.jpg\r\n",
        f"images/{p}.jpg": PHOTO,
        f"labels/{p}.txt": ROW,
    },
    "CVAT YOLO 1.1": lambda p: {
        "obj.names": "1m\n",
        f"obj_{p}_data/{p}.jpg": PHOTO,
        f"obj_{p}_data/{p}.txt": ROW,
    },
    "CVAT COCO": lambda p: {
        f"annotations/instances_{p}.json": coco(f"{p}.jpg"),
        f"images/{p}/{p}.jpg": PHOTO,
    },
    "COCO's own": lambda p: {
        f"annotations/instances_{p}2017.json": coco(f"{p}.jpg"),
        f"{p}2017/{p}.jpg": PHOTO,
    },
}


@pytest.mark.parametrize("parts", ["train val test", "Train Validation Test"])
@pytest.mark.parametrize("layout", DIVIDED)
def test_a_divided_set_stays_divided(layout, parts, tmp_path):
    train, valid, test = parts.split()
    for part in (train, valid, test):
        write(tmp_path, DIVIDED[layout](part))
    photos, (_, [measured]) = load_photos([tmp_path]), load_test_photos(tmp_path)
    assert {photo.path.stem: photo.part for photo in photos} == {train: "train", valid: "valid"}
    assert measured.path.stem == test
    for photo in (*photos, measured):
        assert_has_the_box(photo)


def test_one_part_can_be_named_and_a_test_part_needs_no_labels(tmp_path):
    for part in ("train", "val"):
        write(tmp_path, DIVIDED["Ultralytics"](part) | {"images/test/a.jpg": PHOTO})
    assert load_test_photos(tmp_path)[0] == tmp_path / "images" / "val"
    assert [photo.path.stem for photo in load_test_photos(tmp_path / "images/train")[1]] == [
        "train"
    ]


def in_coco(photo=PHOTO, **changes):
    return {"annotations.json": coco(**changes), "a.jpg": photo}


def in_yolo(photo="a.jpg", label="a.txt", content=PHOTO):
    return {"data.yaml": NAMES, f"images/{photo}": content, f"labels/{label}": ROW}


TURNED = Image.Exif()
TURNED[274] = 6
WHOLE = {
    "Label Studio COCO": {"result.json": coco("images\\a.jpg"), "images/a.jpg": PHOTO},
    "a path of another machine": {"result.json": coco("C:\\up\\1\\a.jpg"), "images/a.jpg": PHOTO},
    "Label Studio YOLO": {"classes.txt": "1m\r\n", "images/a.jpg": PHOTO, "labels/a.txt": ROW},
    "CVAT COCO": {"annotations/instances_default.json": coco(), "images/a.jpg": PHOTO},
    "shrunk": in_coco(picture((100, 50))),
    "shrunk and rounded": in_coco(picture((67, 33))),
    "turned by EXIF": in_coco(picture((100, 200), exif=TURNED)),
    "an image's id as text": in_coco(image={"id": "7"}),
    "a box's ids as text": in_coco(box={"image_id": "007", "category_id": "1"}),
    "HEIC": in_yolo("a.HEIC", content=picture(kind="HEIF")),
    "another case": in_yolo("IMG_1.JPG", "img_1.TXT"),
    "the whole name": in_yolo(label="a.jpg.txt"),
    "litter and a deleted photo": in_yolo() | {"images/._a.jpg": "", "labels/gone.txt": ROW},
}


@pytest.mark.parametrize("case", WHOLE)
def test_an_undivided_set_gives_its_box(case, tmp_path):
    [photo] = load_photos([write(tmp_path, WHOLE[case])])
    assert_has_the_box(photo)
    assert photo.part == ""


REFUSED = {
    "is 100×100 when upright, but was labelled at 200×100": in_coco(picture((100, 100))),
    "is 100×200 when upright": in_coco(picture(exif=TURNED)),
    "has a box outside": in_coco(picture((16, 8)), image={"width": 16, "height": 8}),
    "must be in pixels": in_coco(box={"bbox": [0.1, 0.1, 0.2, 0.6]}),
    "image_id a, which is not listed": in_coco(box={"image_id": "a"}),
    "category_id 2, which is not listed": in_coco(box={"category_id": 2}),
    "two images have the id 7": in_coco(more=[{"id": "7", "file_name": "b.jpg"}]),
    "could be a.jpg or b/a.jpg": in_coco(more=[{"id": 8, "file_name": "b/a.jpg"}]),
    "lists the photo gone.jpg": in_coco(name="gone.jpg"),
    "b.txt has no photo": in_yolo(label="b.txt"),
    "c.txt has no photo": in_yolo() | in_yolo("b.jpg", "c.txt"),
    "no photo in .* has a label file": in_yolo(label="a.xml"),
    "b.dng has labels": in_yolo() | in_yolo("b.dng", "b.txt"),
    "export the set with its images": {"obj.names": "1m", "obj_train_data/a.txt": ROW},
    "no data.yaml": {"images/a.jpg": PHOTO, "labels/a.txt": ROW},
    "keypoints": in_yolo() | {"data.yaml": f"kpt_shape: [4, 2]\n{NAMES}"},
    "only a test part": DIVIDED["Ultralytics"]("test"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_would_be_misread_is_refused(cause, tmp_path):
    with pytest.raises(RefusedError, match=cause):
        load_photos([write(tmp_path, REFUSED[cause])])
