"""How long `Reader` and each command take on a small input and on a large one.

Run `python -m tests.builder.bench_commands` from the project's root, with MJBUILD_DATA set.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from mjbuild import Reader

ROUNDS = 3


def best(action):
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return min(times)


def commands(data, work):
    """Each command's arguments, by what it is given."""
    photos = sorted(data.glob("photos/train/**/*.jpg"))[::6][:200]
    hands, games = (
        b"".join(file.read_bytes() for file in sorted(data.glob(f"{kind}/*.jsonl"))).splitlines(
            True
        )
        for kind in ("hands", "games")
    )

    def file(name, lines):
        (work / name).write_bytes(b"".join(lines))
        return work / name

    out, train = ["--out", work / "out"], ["train", "tile", "--data", data]
    return {
        "score: a typed hand": ["score", "234567m345p22678s", "--win", "8s", "--riichi"],
        "score: the waits of nine gates": ["score", "1112345678999p"],
        "scan: 1 photo": ["scan", photos[0]],
        "scan: 200 photos": ["scan", *photos],
        "scan: 48 megapixels": ["scan", work / "48.jpg"],
        "verify: 10 hands": ["verify", file("few-hands", hands[:10])],
        f"verify: {len(hands) * 10} hands": ["verify", file("hands", hands * 10)],
        "replay: 1 game": ["replay", file("few-games", games[:1])],
        f"replay: {len(games) * 10} games": ["replay", file("games", games * 10)],
        "dist: into a new folder": ["dist", *out],
        "render: 2 scenes": ["render", *out, "--count", 2],
        "render: 200 scenes": ["render", *out, "--count", 200],
        "train tile: 10 steps": [*train, *out, "--steps", 10],
        "train tile: 200 steps": [*train, *out, "--steps", 200],
    }


def run(arguments, work):
    shutil.rmtree(work / "out", ignore_errors=True)
    command = [sys.executable, "-m", "mjbuild", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def main(data):
    with tempfile.TemporaryDirectory() as name:
        work, photo = Path(name), min(data.glob("photos/tables/*.jpg"))
        for megapixels in (1, 12, 48):
            size = [round(side * (megapixels * 1e6 / 12) ** 0.5) for side in (4, 3)]
            Image.open(photo).resize(size).save(work / f"{megapixels}.jpg", quality=90)
        print(f"Reader: start and close: {best(lambda: Reader().close()):.2f} s")
        with Reader() as reader:
            for file in (work / f"{megapixels}.jpg" for megapixels in (1, 12, 48)):
                seconds = best(lambda file=file: reader.read(file))
                print(f"Reader: {file.stem} megapixels: {seconds:.2f} s")
        for title, arguments in commands(data, work).items():
            print(f"{title}: {best(lambda given=arguments: run(given, work)):.2f} s", flush=True)


if __name__ == "__main__":
    main(Path(os.environ["MJBUILD_DATA"]))
