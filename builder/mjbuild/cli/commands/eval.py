from pathlib import Path

import click

from mjbuild.cli.evaluation import SUITES, evaluate, show, write_report
from mjbuild.cli.options import FOLDER, NEW_FOLDER, classes_option
from mjbuild.compiler.assets import RUNTIMES
from mjbuild.reading.reader import open_reader


@click.command()
@click.argument("folders", nargs=-1, type=FOLDER, metavar="[FOLDER]...")
@click.option("--data", type=FOLDER, envvar="MJBUILD_DATA", help="The data folder.")
@click.option(
    "--suite",
    "suites",
    type=click.Choice(list(SUITES)),
    multiple=True,
    help="May be repeated.  [default: hands for a FOLDER, else all]",
)
@classes_option
@click.option("--models", type=FOLDER, help="A models folder.  [default: the released models]")
@click.option("--runtime", type=click.Choice(RUNTIMES), default=RUNTIMES[0], show_default=True)
@click.option(
    "--out", type=NEW_FOLDER, default="runs/eval", show_default=True, help="For report.html."
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each suite.")
def command(
    folders: tuple[Path, ...],
    data: Path | None,
    suites: tuple[str, ...],
    classes: Path | None,
    models: Path | None,
    runtime: str,
    out: Path,
    as_json: bool,
) -> None:
    """Measure the reader, and write a report with a picture of each failure.

    A FOLDER holds photos and their hands.jsonl, as `render` writes it, or is a COCO or YOLO set,
    whose tiles are measured one by one. Without a FOLDER, the data folder's photos/dev is measured.

    \b
    mjbuild eval --data ../shared
    mjbuild eval runs/melds --models my-models
    """
    if not folders:
        if data is None:
            raise click.UsageError("give a FOLDER or --data, or set MJBUILD_DATA")
        folders, suites = (data / "photos" / "dev",), suites or tuple(SUITES)
    results = {}
    with open_reader(models, runtime) as reader:
        for folder in folders:
            results[str(folder)] = evaluate(reader, folder, suites, classes)
            for result in results[str(folder)]:
                show(folder, result, as_json)
    write_report(results, out)
