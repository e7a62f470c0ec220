"""Adapts to a real tile set from a few of its photos, and measures on all its others.

It needs MJBUILD_DATA, and takes minutes, so pytest does not run it:

    python -m tests.models.adapt.demonstration runs/adapted [--set NAME] [--models FOLDER]

The set must be one that the starting models never trained on. `adapt` is given only the photos and
their tiles in reading order, as a user would give them, and no boxes.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from mjbuild.reading.reader import open_reader
from mjmodels import manifest
from mjmodels.classes import OTHER
from mjmodels.data.folders import load_photos
from mjmodels.evaluation import boxes
from mjmodels.evaluation.hands import measure_hands
from mjmodels.evaluation.labels import read_labels

# Sets that `adapt` must leave as they were.
OTHER_SETS = ("dev", "tables", "spoiled")


def chosen(photos, count):
    """As the manual advises: photos that together show each kind twice. No model has a say."""
    # A label must list every tile, and has no name for a flower.
    left = [photo for photo in photos if photo.exhaustive and OTHER not in photo.tiles]
    taken, seen = [], Counter()
    while left and len(taken) < count:
        news = [sum(max(2 - seen[tile], 0) for tile in set(photo.tiles)) for photo in left]
        taken.append(left.pop(news.index(max(news))))
        seen.update(set(taken[-1].tiles))
    return taken


def in_reading_order(photo):
    """A tile joins the row whose last tile is level with it."""
    rows = []
    for view, tile in sorted(zip(photo.views.tolist(), photo.tiles, strict=True)):
        level = (row for row in rows if abs(row[-1][0][1] - view[1]) < view[5])
        if row := next(level, None):
            row.append((view, tile))
        else:
            rows.append([(view, tile)])
    return [tile for row in sorted(rows, key=lambda row: row[0][0][1]) for _, tile in row]


def measure(models, rest, data):
    with open_reader(models) as reader:
        counts = boxes.measure_boxes(reader, rest, lambda: None).counts
        figures = {f"the other photos: {what}": count for what, count in counts.items()}
        for name in OTHER_SETS:
            labels = read_labels(data / "photos" / name)
            counts = measure_hands(reader, labels, lambda: None).counts
            figures |= {f"photos/{name}: {key}": counts[key] for key in ("exact", "sure and wrong")}
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--set", default="marco-cn-small")
    parser.add_argument("--photos", type=int, default=8)
    parser.add_argument("--models", type=Path, default=manifest.RELEASED)
    parser.add_argument("--effort", default="1")
    given, data = parser.parse_args(), Path(os.environ["MJBUILD_DATA"])
    photos = [photo for photo in load_photos([data]) if photo.tile_set == given.set]
    taken, album, adapted = chosen(photos, given.photos), given.out / "photos", given.out / "models"
    album.mkdir(parents=True)
    for photo in taken:
        copy = Path(shutil.copy(photo.path, album))
        copy.with_suffix(".txt").write_text(" ".join(in_reading_order(photo)))

    options = ["--out", adapted, "--report", given.out, "--models", given.models]
    started = time.monotonic()
    # A photo that is left out makes the status 1, and the others are still used.
    subprocess.run(
        [sys.executable, "-m", "mjbuild", "adapt", album, *options, "--effort", given.effort]
    )
    print(f"adapt took {time.monotonic() - started:.0f} s on {os.cpu_count()} cores")
    if not adapted.exists():
        sys.exit("adapt wrote no models")
    rest = [photo for photo in photos if all(photo is not one for one in taken)]
    print(f"{given.set}: adapted on {len(taken)} photos, measured on {len(rest)}")
    before, after = (measure(models, rest, data) for models in (given.models, adapted))
    for what, (times, total) in before.items():
        print(f"{what}: {times} of {total} before, {{}} of {{}} after".format(*after[what]))


if __name__ == "__main__":
    main()
