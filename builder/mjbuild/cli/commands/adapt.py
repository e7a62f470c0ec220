from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, NEW_FOLDER
from mjbuild.files.paths import real_path
from mjmodels.errors import RefusedError
from mjmodels.manifest import RELEASED


@click.command()
@click.argument("photos", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=NEW_FOLDER, help="The models folder to write, for `dist --models`.")
@click.option("--check", is_flag=True, help="Only check that each label fits its photo.")
@click.option("--models", type=FOLDER, help="The models to start from.  [default: the released]")
@click.option(
    "--effort",
    type=click.FloatRange(0, 20, min_open=True),
    default=1.0,
    show_default=True,
    help="Scales the training, and the time that it takes.",
)
@click.option("--seed", type=click.IntRange(0, 10**9), default=0, show_default=True)
@click.option(
    "--report", type=NEW_FOLDER, default="runs/adapt", show_default=True, help="For report.html."
)
def command(
    photos: Path,
    out: Path | None,
    check: bool,
    models: Path | None,
    effort: float,
    seed: int,
    report: Path,
) -> None:
    """Teach the models your own tile set, from a handful of photos.

    PHOTOS is a folder, or the zip that the app exports. Each photo's tiles are written in reading
    order, in its file name (123m055p789s1177z.jpg) or in a text file of the same name. If the
    models already read the photos, or gain nothing, it says so and copies them. Nothing is written
    if they get worse. A photo that is left out makes the status 1.

    \b
    mjbuild adapt club-photos --check
    mjbuild adapt club-photos --out club-models
    mjbuild adapt scans.zip --out club-models --effort 2
    """
    if check == (out is not None):
        raise click.UsageError("give either --out or --check")
    if out and real_path(report).is_relative_to(real_path(out)):
        raise RefusedError(f"the report would be inside {out}: choose another --out or --report")
    from mjbuild.adapting.run import adapt
    from mjbuild.cli.adaptation import Printer

    outcome = adapt(photos, out, models or RELEASED, effort, seed, Printer(report))
    start = f"the models in {models}" if models else "the released models"
    if outcome.improved:
        click.echo(f"Wrote {out}. Build the site with: mjbuild dist --models {out}")
    elif outcome.already_read:
        click.echo(f"No training is needed: {start} already read every tile of these photos.")
    elif out:
        click.echo(f"Training gained nothing on your photos: {start} serve as well.")
    if out and not outcome.improved:
        click.echo(f"{out} is only a copy of them.")
    if outcome.left_out:
        raise SystemExit(1)
