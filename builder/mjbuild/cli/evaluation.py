"""Runs the evaluation's suites on a reader, and shows the results."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mjbuild.cli.options import progress_bar
from mjmodels.data.folders import load_test_photos
from mjmodels.errors import RefusedError
from mjmodels.evaluation import boxes, clips, reliability, report
from mjmodels.evaluation.labels import Reader, read_labels
from mjmodels.evaluation.results import Result
from mjmodels.evaluation.suites import SUITES, default_suite, has_labels

MOST_LISTED = 40


def evaluate(
    reader: Reader, folder: Path, suites: Sequence[str], classes: Path | None = None
) -> list[Result]:
    """Without `suites`: whole hands or walls where they have labels, and else what boxes allow."""
    if not suites and not has_labels(folder):
        place, photos = load_test_photos(folder, classes)
        with progress_bar("boxes", len(photos)) as advance:
            result = boxes.measure_boxes(reader, photos, advance)
        result.name += f" of {place.name}/" * (place != folder)
        return [result]
    labels, results = read_labels(folder), []
    for name in suites or [default_suite(folder)]:
        total = clips.CLIPS if name == "clips" else len(labels)
        with progress_bar(name, total) as advance:
            results.append(SUITES[name](reader, labels, advance))
    return results


def show(folder: Path, results: Mapping[str, Result], as_json: bool) -> None:
    """One suite's results, by the name of the models that gave them."""
    if as_json:
        for models, result in results.items():
            failures = [dataclasses.asdict(failure) for failure in result.failures]
            record = {
                "folder": str(folder),
                "models": models,
                "suite": result.name,
                "counts": result.counts,
                "reliability": [part._asdict() for part in reliability.bins(result.outcomes)],
                "misses": [{k: v for k, v in one.items() if k != "jpeg"} for one in failures],
            }
            click.echo(json.dumps(record))
        return
    suite, several = next(iter(results.values())).name, len(results) > 1
    counts = [result.counts for result in results.values()]
    show_counts(f"{folder}: {suite}", counts, list(results) if several else [])
    for models, result in results.items():
        for failure in result.failures[:MOST_LISTED]:
            click.echo(
                f"{models}: " * several + f"{failure.name} [{failure.stage}]: {failure.detail}"
            )
        if len(result.failures) > MOST_LISTED:
            click.echo(f"... and {len(result.failures) - MOST_LISTED} more in the report")


def show_counts(
    title: str, counts: Sequence[Mapping[str, tuple[int, int]]], headings: Sequence[str] = ()
) -> None:
    names = (Text(name) for heading in headings or [""] for name in (heading, ""))
    columns = (Column(name, justify="right") for name in names)
    table = Table("", *columns, title=Text(title), show_header=bool(headings))
    cells = [{what: rest for what, *rest in report.rows(one)} for one in counts]
    for what in dict.fromkeys(what for one in cells for what in one):
        table.add_row(what, *(cell for one in cells for cell in one.get(what, ["", ""])))
    Console().print(table)


def write_report(results: dict[str, list[Result]], out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / "report.html").write_text(report.page(results), encoding="utf-8")
    except OSError as error:
        raise RefusedError(f"cannot write the report in {out}: {error.strerror}") from error
    click.echo(f"Report: {out / 'report.html'}", err=True)
