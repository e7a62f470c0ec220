"""One run of `mjbuild adapt`, and what it tells the user on the way."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table

from mjbuild.adapting.stages import Setting, adapt_models
from mjbuild.cli.evaluation import write_report
from mjbuild.cli.options import progress_bar
from mjbuild.fetch.models import models_files
from mjbuild.files.swap import replacing
from mjbuild.reading.reader import open_reader
from mjmodels.adapt.album import open_album
from mjmodels.adapt.samples import Sample, hold_aside
from mjmodels.adapt.survey import survey
from mjmodels.adapt.verdict import Comparison, compare
from mjmodels.classes import KINDS, RED_FIVES
from mjmodels.errors import RefusedError
from mjmodels.evaluation.results import Result
from mjscoring.tiles import format_tiles


def adapt(
    source: Path, out: Path | None, models: Path, report: Path, effort: float, seed: int
) -> int:
    """Without `out`, it only checks the labels. Returns how many photos were left out."""
    if out and report.resolve().is_relative_to(out.resolve()):
        raise RefusedError(f"the report would be inside {out}: choose another --out or --report")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        samples, labels = _fitted(source, models, scratch)
        results = {str(source): [labels]}
        write_report(results, report)
        if not samples:
            raise RefusedError("no label fits its photo, so there is nothing to learn from")
        if out is None:
            return len(labels.failures)
        learnt, held = hold_aside([sample.photo for sample in samples])
        names = {sample.photo.path.name: sample.name for sample in samples}
        aside = ", ".join(names[photo.path.name] for photo in held)
        click.echo(f"Held aside: {aside or 'nothing, as no two photos show the same kind'}")
        with replacing(out, models_files) as new:
            before, after = adapt_models(learnt, held, Setting(models, scratch, effort, seed), new)
            for subject, result in after.items():
                result.failures = [
                    replace(f, name=names.get(f.name, f.name)) for f in result.failures
                ]
                results[f"{subject}, before"] = [replace(before[subject], failures=[])]
                results[f"{subject}, after"] = [result]
            write_report(results, report)
            _judge(list(compare(before, after)), out)
    click.echo(f"Wrote {out}. Build the site with: mjbuild dist --models {out}")
    return len(labels.failures)


def _fitted(source: Path, models: Path, scratch: Path) -> tuple[list[Sample], Result]:
    album = open_album(source, scratch)
    with open_reader(models) as reader, progress_bar("Fitting labels", len(album)) as advance:
        samples, labels = survey(reader, album, scratch, advance)
    for failure in labels.failures:
        click.echo(f"Left out {click.format_filename(failure.name)}: {failure.detail}", err=True)
    click.echo(f"Labels that fit their photos: {len(samples)} of {len(album)}")
    shown = {tile for sample in samples for tile in sample.photo.tiles}
    if samples and (missing := [tile for tile in (*KINDS, *RED_FIVES) if tile not in shown]):
        click.echo(f"No photo shows {format_tiles(missing)}: your set's own cannot be learnt")
    return samples, labels


def _judge(comparisons: Sequence[Comparison], out: Path) -> None:
    table = Table("", "", *(Column(title, justify="right") for title in ("before", "after", "of")))
    for row in comparisons:
        table.add_row(row.subject, row.what, *map(str, (row.before, row.after, row.total)))
    Console().print(table)
    for row in comparisons:
        if row.loss:
            raise RefusedError(
                f"the adapted models are worse, so {out} was not written: on {row.subject}, "
                f"'{row.what}' went from {row.before} to {row.after} of {row.total}. "
                "Check the labels, add photos, or raise --effort"
            )
