from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, NEW_FOLDER


@click.command()
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=FOLDER)
@click.option(
    "--out",
    type=NEW_FOLDER,
    default="runs/models",
    show_default=True,
    help="The models folder. It keeps its other models; a new one gets the released ones.",
)
@click.option(
    "--data",
    type=FOLDER,
    multiple=True,
    required=True,
    envvar="MJBUILD_DATA",
    show_envvar=True,
    help="Training data, as for `train`, to calibrate and validate on. May be repeated.",
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0, 100),
    default=0.5,
    show_default=True,
    metavar="POINTS",
    help="The percentage points of validation accuracy that int8 may cost.",
)
def command(runs: tuple[Path, ...], out: Path, data: tuple[Path, ...], tolerance: float) -> None:
    """Turn trained runs into checked fp32 and int8 ONNX models.

    Each run's validation accuracy is printed beside that of the model that it replaces. Several
    runs of one role become an ensemble. If one check fails, nothing is written.

    \b
    Examples:
      mjbuild export runs/tile --data photos
      mjbuild export runs/tile-1 runs/tile-2 --out my-models
      mjbuild dist --models my-models
    """
    from mjbuild.export.runs import Report, export_runs

    def show(report: Report) -> None:
        accuracies = f"fp32 {report.fp32_accuracy:.2%}, int8 {report.int8_accuracy:.2%}"
        if report.replaced_accuracy is not None:
            accuracies += f"; the int8 model that it replaces, {report.replaced_accuracy:.2%}"
        click.echo(f"{report.run}: {report.role}, {accuracies}")

    export_runs(runs, data, out, tolerance / 100, show)
    click.echo(f"Wrote {out}")
