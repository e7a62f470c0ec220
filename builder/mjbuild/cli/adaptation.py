"""What `mjbuild adapt` tells the user on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table

from mjbuild.cli.evaluation import write_report
from mjbuild.cli.options import progress_bar
from mjmodels.adapt.comparison import Comparison
from mjmodels.evaluation.results import Result
from mjscoring.tiles import format_tiles


@dataclass(frozen=True)
class Printer:
    """A `mjbuild.adapting.run.Listener`."""

    report: Path

    progress = staticmethod(progress_bar)

    def fitted(self, photos: int, labels: Result, unseen: Sequence[str]) -> None:
        for left in labels.failures:
            click.echo(f"Left out {click.format_filename(left.name)}: {left.detail}", err=True)
        click.echo(f"Labels that fit their photos: {photos - len(labels.failures)} of {photos}")
        if unseen:
            click.echo(f"No photo shows {format_tiles(unseen)}: your set's own cannot be learnt")

    def measured(self, results: dict[str, list[Result]]) -> None:
        write_report(results, self.report)

    def planned(self, held: Sequence[str], roles: Sequence[str], designs: bool) -> None:
        click.echo(
            f"Held aside: {', '.join(held) or 'nothing, as no two photos show the same kind'}"
        )
        click.echo(f"Models to tune: {', '.join(roles)}")
        others = "generated designs and the app's own"
        if not designs:
            others = "the app's own design alone, since fonts are missing (see docs/designs.md)"
        click.echo(f"Rehearsed, so that other sets stay as they are: {others}")

    def compared(self, comparisons: Sequence[Comparison]) -> None:
        numbers = (Column(title, justify="right") for title in ("before", "after", "of"))
        table = Table("", "", *numbers)
        for row in comparisons:
            table.add_row(row.subject, row.what, *map(str, (row.before, row.after, row.total)))
        Console().print(table)
