"""Runs the evaluation's suites on a reader, and shows the results."""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mjbuild.cli.options import progress_bar
from mjmodels.data.folders import load_test_photos
from mjmodels.errors import RefusedError
from mjmodels.evaluation import boxes, clips, crops, hands, report
from mjmodels.evaluation.labels import LABELS, Reader, read_labels
from mjmodels.evaluation.results import Result

SUITES = {
    "hands": hands.measure_hands,
    "crops": crops.measure_crops,
    "stress": hands.measure_stress,
    "clips": clips.measure_clips,
}
MOST_LISTED = 40


def evaluate(
    reader: Reader, folder: Path, suites: Sequence[str], classes: Path | None = None
) -> list[Result]:
    """Without `suites`: whole hands where they have labels, and else what boxes allow."""
    if not suites and not (folder / LABELS).exists():
        place, photos = load_test_photos(folder, classes)
        with progress_bar("boxes", len(photos)) as advance:
            result = boxes.measure_boxes(reader, photos, advance)
        result.name += f" of {place.name}/" * (place != folder)
        return [result]
    labels, results = read_labels(folder), []
    for name in suites or ["hands"]:
        total = clips.CLIPS if name == "clips" else len(labels)
        with progress_bar(name, total) as advance:
            results.append(SUITES[name](reader, labels, advance))
    return results


def show(folder: Path, result: Result, as_json: bool) -> None:
    if as_json:
        failures = [dataclasses.asdict(failure) for failure in result.failures]
        misses = [{k: v for k, v in failure.items() if k != "jpeg"} for failure in failures]
        record = {"folder": str(folder), "suite": result.name, "counts": result.counts}
        click.echo(json.dumps({**record, "misses": misses}))
        return
    numbers = (Column(justify="right") for _ in range(2))
    table = Table("", *numbers, title=Text(f"{folder}: {result.name}"), show_header=False)
    for row in report.rows(result):
        table.add_row(*row)
    Console().print(table)
    for failure in result.failures[:MOST_LISTED]:
        click.echo(f"{failure.name} [{failure.stage}]: {failure.detail}")
    if len(result.failures) > MOST_LISTED:
        click.echo(f"... and {len(result.failures) - MOST_LISTED} more in the report")


def write_report(results: dict[str, list[Result]], out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / "report.html").write_text(report.page(results), encoding="utf-8")
    except OSError as error:
        raise RefusedError(f"cannot write the report in {out}: {error.strerror}") from error
    click.echo(f"Report: {out / 'report.html'}", err=True)
