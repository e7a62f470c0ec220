from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, progress_bar
from mjmodels.errors import RefusedError


@click.command()
@click.argument("run", type=FOLDER)
@click.argument("scenes", type=FOLDER, nargs=-1, required=True)
def command(run: Path, scenes: tuple[Path, ...]) -> None:
    """Note what a trained detector mistakes for tiles in rendered scenes.

    Later training on those scenes shows these decoys to the detector and the tile classifier.

    \b
    mjbuild mine runs/detector runs/scenes
    """
    from mjmodels.data.folders import load_photos
    from mjmodels.runs import load_run
    from mjmodels.training.mining import mine

    recipe, detector = load_run(run)
    if recipe.role != "detector":
        raise RefusedError(f"{run} is a run of the {recipe.role} classifier, not of a detector")
    for folder in scenes:
        photos = load_photos([folder])
        if not all(photo.rendered and photo.path.parent == folder for photo in photos):
            raise RefusedError(f"{folder} is not a folder that `mjbuild render` wrote")
        with progress_bar(folder.name, len(photos)) as advance:
            count = mine(detector, folder, photos, advance)
        click.echo(f"{folder}: {count} decoys in {len(photos)} scenes")
