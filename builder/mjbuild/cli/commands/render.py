import os
from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, NEW_FOLDER, progress_bar
from mjmodels.scenes.kinds import SCENE_KINDS


@click.command()
@click.option("--out", type=NEW_FOLDER, required=True, help="A new or empty folder.")
@click.option("--count", type=click.IntRange(1, 200_000), default=100, show_default=True)
@click.option(
    "--kind",
    type=click.Choice(SCENE_KINDS),
    default="mixed",
    show_default=True,
    help="A mixture of the next six; wins in any layout; 13 tiles; 14 that are one tile from a win;"
    " cut-off and covered hands; dead walls alone; no tiles; wins with melds; or obscured walls.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--size", type=click.IntRange(320, 4096), default=1280, show_default=True, help="The long side."
)
@click.option("--data", type=FOLDER, envvar="MJBUILD_DATA", help="The data folder, for its faces.")
@click.option(
    "--art",
    multiple=True,
    help="Use only these faces: a folder of PNGs, a set in the data folder's art/, or 'app'.",
)
@click.option(
    "--designs",
    type=click.FloatRange(0, 1),
    default=0,
    metavar="SHARE",
    help="Give this share of the scenes a generated design, and restyle as many of the others.",
)
@click.option(
    "--held-out",
    is_flag=True,
    help="Only designs of the fonts and families that training never sees.",
)
@click.option("--no-app-art", is_flag=True, help="Leave out the app's own faces, which need Node.")
@click.option(
    "--blender",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="PYTHON",
    help="Draw with Blender: the Python of an environment that has bpy.",
)
@click.option("--workers", type=click.IntRange(1), help="Processes. One for each core by default.")
def command(
    out: Path,
    count: int,
    kind: str,
    seed: int,
    size: int,
    data: Path | None,
    art: tuple[str, ...],
    designs: float,
    held_out: bool,
    no_app_art: bool,
    blender: Path | None,
    workers: int | None,
) -> None:
    """Draw labelled scenes of legal hands, to train on or to measure with.

    \b
    mjbuild render --out runs/scenes --count 20000 --size 960 --designs 0.5
    mjbuild render --out runs/unseen --kind wins --held-out --seed 9001
    """
    from mjbuild.node.tile_art import app_tile_art
    from mjmodels.scenes.render import Job, render
    from mjmodels.scenes.sources import APP_ART, Sources, face_sets

    if held_out and (art or designs):
        raise click.UsageError("--held-out takes neither --art nor --designs")
    faces = []
    if not held_out and designs < 1:
        with_app_art = APP_ART in art or not (art or no_app_art)
        faces = face_sets(data, art, app_tile_art() if with_app_art else None)
        if not faces:
            raise click.UsageError("--no-app-art leaves no faces: give --data or --art")
    with progress_bar("Rendering", count) as advance:
        job = Job(out, Sources(faces, designs, designs, held_out), kind, seed, size, blender)
        render(job, count, workers or (1 if blender else os.cpu_count() or 1), advance)
