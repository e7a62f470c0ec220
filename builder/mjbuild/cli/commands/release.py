import os
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TaskID

from mjbuild.cli.evaluation import show_counts
from mjbuild.cli.options import FOLDER, NEW_FOLDER


@click.command()
@click.argument(
    "plan", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--out", type=NEW_FOLDER, required=True, help="The models folder to write.")
@click.option(
    "--data",
    type=FOLDER,
    envvar="MJBUILD_DATA",
    required=True,
    show_envvar=True,
    help="The data folder.",
)
@click.option(
    "--work",
    type=NEW_FOLDER,
    default="runs/release",
    show_default=True,
    help="Keeps each stage's scenes, checkpoints and results.",
)
@click.option(
    "--workers",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    help="Stages at a time. Each takes one core, and up to 10 GB under the default plan.",
)
def command(plan: Path | None, out: Path, data: Path, work: Path, workers: int) -> None:
    """Render, train, fit the reader, export and measure: all that makes a models folder.

    PLAN is a TOML file; the default is the plan of the released models, and takes hours. The same
    command again goes on where it stopped. After a change of plan, only the stages that the change
    reaches are done again.

    \b
    mjbuild release --data ../shared --out my-models
    mjbuild release short.toml --out my-models --work runs/short
    """
    from mjbuild.release.plan import RELEASE_PLAN
    from mjbuild.release.run import release

    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as shown:

        def progress(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                bars[stage] = shown.add_task(stage)
            shown.update(bars[stage], completed=done, total=total)
            if done == total:
                shown.remove_task(bars.pop(stage))
                console.print(f"{stage}: done", highlight=False)

        cores = min(workers, os.cpu_count() or 1)
        measured = release(plan or RELEASE_PLAN, data, work, out, cores, progress)
    for name, counts in measured["suites"].items():
        show_counts(name, [counts])
    click.echo(f"Wrote {out}")
