"""Adapts the released models to the night set at full size, and measures what changed.

It takes about ten minutes, so pytest does not run it:

    python -m tests.models.adapt.demonstration runs/night

With MJBUILD_DATA set, it also reads the real photos of `photos/dev` before and after.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from mjbuild.node.tile_art import app_tile_art
from mjbuild.reading.reader import open_reader
from mjmodels.classes import KINDS, RED_FIVES
from mjmodels.evaluation.labels import LABELS, Tiles, read_labels
from mjmodels.pictures import open_picture
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.hands import deal_hand
from mjmodels.scenes.render import Job, render
from mjmodels.scenes.sources import Sources
from mjscoring.tiles import format_tiles, sort_tiles
from tests.models.adapt.night_set import night_set, photo_of

SCENES = 100


def take_photos(folder, seed=0):
    """As the manual advises: every kind twice, in rows of about thirteen, and then two hands."""
    rng, tiles, rows = Random(seed), [*KINDS, *RED_FIVES], []
    for _ in range(2):
        rows += [tiles[:13], tiles[13:25], tiles[25:]]
        rng.shuffle(tiles)
    rows += [sort_tiles(deal_hand(rng, "win", 0).concealed) for _ in range(2)]
    folder.mkdir(parents=True)
    for row in rows:
        picture, _ = photo_of(night_set(), [row], rng.random(), long_side=1600)
        picture.save(folder / f"{format_tiles(row)}.jpg", quality=90)


def new_scenes(faces, folder, seed=9001):
    """The first wins of `render`'s mixed scenes in which no tile of the hand is hidden."""
    render(
        Job(folder, Sources([faces]), seed=seed), round(2.4 * SCENES), os.cpu_count(), lambda: None
    )
    records = map(json.loads, (folder / LABELS).read_text().splitlines())
    pairs = zip(read_labels(folder), records, strict=True)
    return [label for label, record in pairs if label.winning and not record["obscured"]][:SCENES]


def read(models, labels):
    """The labels that were read exactly, and how many others were read as sure."""
    with open_reader(models) as reader:
        readings = {label: reader.photo(open_picture(label.path)) for label in labels}
    exact = {label for label in labels if Tiles.of(readings[label]).all == label.tiles.all}
    return exact, sum(readings[label]["sure"] for label in set(labels) - exact)


def main(folder):
    photos, models = folder / "photos", folder / "models"
    take_photos(photos)
    started = time.monotonic()
    command = ["adapt", photos, "--out", models, "--report", folder]
    subprocess.run([sys.executable, "-m", "mjbuild", *command], check=True)
    print(f"adapt took {time.monotonic() - started:.0f} s on {os.cpu_count()} cores")
    subjects = {
        "night set": new_scenes(night_set(), folder / "night"),
        "the app's set": new_scenes(art_set(app_tile_art()), folder / "app"),
    }
    if data := os.environ.get("MJBUILD_DATA"):
        subjects["photos/dev"] = read_labels(Path(data, "photos", "dev"))
    for subject, labels in subjects.items():
        (before, rash_before), (after, rash_after) = read(None, labels), read(models, labels)
        print(
            f"{subject}, of {len(labels)}: exact {len(before)} -> {len(after)}"
            f" ({len(before - after)} lost), sure and wrong {rash_before} -> {rash_after}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
