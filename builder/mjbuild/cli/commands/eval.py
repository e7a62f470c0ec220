from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import click

from mjbuild.cli.evaluation import evaluate, show, write_report
from mjbuild.cli.options import FOLDER, NEW_FOLDER, classes_option
from mjbuild.compiler.assets import RUNTIMES
from mjbuild.reading.reader import open_reader
from mjmodels.errors import RefusedError
from mjmodels.evaluation.results import Result
from mjmodels.evaluation.suites import ONLY_WHEN_NAMED, SUITES, photo_suites


@click.command()
@click.argument("folders", nargs=-1, type=FOLDER, metavar="[FOLDER]...")
@click.option("--data", type=FOLDER, envvar="MJBUILD_DATA", help="The data folder.")
@click.option(
    "--suite",
    "suites",
    type=click.Choice(list(SUITES)),
    multiple=True,
    help="May be repeated.  [default: hands or walls for a FOLDER, else all]",
)
@classes_option
@click.option(
    "--models",
    type=FOLDER,
    multiple=True,
    help="A models folder; several are compared.  [default: the released models]",
)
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
    models: tuple[Path, ...],
    runtime: str,
    out: Path,
    as_json: bool,
) -> None:
    """Measure the reader, and write a report with a picture of each failure.

    A FOLDER holds photos and their hands.jsonl or walls.jsonl, or is a COCO or YOLO set,
    whose tiles are measured one by one. Without a FOLDER, the data folder's photos are measured.

    \b
    mjbuild eval --data ../shared
    mjbuild eval runs/melds --models old-models --models my-models
    """
    jobs = [(folder, suites) for folder in folders]
    if not folders:
        if data is None:
            raise click.UsageError("give a FOLDER or --data, or set MJBUILD_DATA")
        asked = suites or set(SUITES) - set(ONLY_WHEN_NAMED)
        for folder, usual in photo_suites(data):
            if wanted := tuple(name for name in usual if name in asked):
                jobs.append((folder, wanted))
        if not jobs:
            raise RefusedError(f"{data / 'photos'} has no labelled photos for these suites")
    everything: dict[str, list[Result]] = defaultdict(list)
    with ExitStack() as stack:
        readers = {
            str(one or "released"): stack.enter_context(open_reader(one, runtime))
            for one in models or [None]
        }
        for folder, wanted in jobs:
            results = {
                name: evaluate(reader, folder, wanted, classes) for name, reader in readers.items()
            }
            for of_suite in zip(*results.values(), strict=True):
                show(folder, dict(zip(readers, of_suite, strict=True)), as_json)
            for name, found in results.items():
                everything[f"{folder}, {name}" if len(readers) > 1 else str(folder)] += found
    write_report(everything, out)
