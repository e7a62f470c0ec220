"""The stages that measure the finished models folder."""

import itertools
import json
from collections.abc import Sequence
from pathlib import Path

from mjbuild.reading.reader import open_reader
from mjbuild.release.networks import MODELS, SCENES, Data
from mjbuild.release.runner import Advance
from mjmodels.evaluation import clips, report
from mjmodels.evaluation.labels import read_labels
from mjmodels.evaluation.suites import SUITES

COUNTS = "counts.json"
Counts = dict[str, tuple[int, int]]


def measure_scenes(out: Path, advance: Advance, finished: Path, scenes: Path, suite: str) -> None:
    _measure(out, advance, finished, scenes / SCENES, suite)


def measure_photos(
    out: Path, advance: Advance, finished: Path, data: Data, name: str, suite: str
) -> None:
    _measure(out, advance, finished, data.path / "photos" / name, suite)


def _measure(out: Path, advance: Advance, finished: Path, folder: Path, suite: str) -> None:
    labels, done = read_labels(folder), itertools.count(1)
    total = clips.CLIPS if suite == "clips" else len(labels)
    with open_reader(finished / MODELS) as reader:
        result = SUITES[suite](reader, labels, lambda: advance(next(done), total))
    (out / COUNTS).write_text(json.dumps(result.counts))
    (out / "report.html").write_text(report.page({folder.name: [result]}), encoding="utf-8")


def added_up(folders: Sequence[Path]) -> Counts:
    counts: Counts = {}
    for folder in folders:
        for what, (times, total) in json.loads((folder / COUNTS).read_bytes()).items():
            before = counts.get(what, (0, 0))
            counts[what] = before[0] + times, before[1] + total
    return counts
