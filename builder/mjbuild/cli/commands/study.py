from functools import partial
from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, NEW_FOLDER, cuda_graphs_option


@click.command()
@click.argument("study_name", metavar="STUDY")
@click.option("--data", type=FOLDER, envvar="MJBUILD_DATA", help="The data folder.")
@click.option("--out", type=NEW_FOLDER, help="The study's folder.  [default: runs/STUDY]")
@click.option("--seeds", type=click.IntRange(1), help="Overrides the study file.")
@click.option("--steps", type=click.IntRange(1), help="Overrides the study file.")
@click.option("--batch", type=click.IntRange(2), help="Overrides the study file.")
@click.option(
    "--workers",
    type=click.IntRange(1),
    help="Processes. By default one for each core, or two for each GPU.",
)
@cuda_graphs_option
@click.option("--train-only", is_flag=True, help="Leave the report, which needs Node, for later.")
@click.option("--report-only", is_flag=True, help="Report on what has finished, and train nothing.")
@click.option(
    "--page",
    type=click.Path(exists=True, dir_okay=False, writable=True, path_type=Path),
    help="A Markdown page whose section for this study gets the findings and the charts.",
)
def command(
    study_name: str,
    data: Path | None,
    out: Path | None,
    seeds: int | None,
    steps: int | None,
    batch: int | None,
    workers: int | None,
    cuda_graphs: bool,
    train_only: bool,
    report_only: bool,
    page: Path | None,
) -> None:
    """Compare networks or training methods over paired seeds, on tile sets held aside.

    STUDY is a TOML file, or one of ours: methods, architectures. The same command again goes on
    where it stopped. It writes report.md, results.json, map.png and curves.png.

    \b
    mjbuild study methods --data ../shared
    mjbuild study my-study.toml --seeds 8
    """
    from mjmodels.study.design import load_study
    from mjmodels.study.page import around_section
    from mjmodels.study.run import run_study

    if train_only and (report_only or page):
        raise click.UsageError("--train-only makes no report: leave out --report-only and --page")
    study = load_study(study_name, seeds, steps=steps, batch=batch)
    if page:
        around_section(page, study.name)
    out = out or Path("runs") / study.name
    if not report_only:
        run_study(study, data, out, workers, cuda_graphs, partial(click.echo, err=True))
    if not train_only:
        from mjbuild.studies.report import report_study

        click.echo(f"Wrote {report_study(study, out, page)}")
