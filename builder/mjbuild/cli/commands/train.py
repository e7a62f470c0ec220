import dataclasses
from pathlib import Path

import click

from mjbuild.cli.options import FOLDER, NEW_FOLDER, classes_option, cuda_graphs_option, progress_bar
from mjmodels.recipe import load_recipe


@click.command()
@click.argument("recipe_name", metavar="RECIPE")
@click.option(
    "--data",
    type=FOLDER,
    multiple=True,
    envvar="MJBUILD_DATA",
    help="A data folder, a COCO or YOLO folder, or rendered scenes. May be repeated.",
)
@classes_option
@click.option("--out", type=NEW_FOLDER, help="The run's folder.  [default: runs/RECIPE]")
@click.option("--seed", type=click.IntRange(0, 10**9), default=0, show_default=True)
@click.option(
    "--learning-rate", type=click.FloatRange(0, min_open=True), help="Overrides the recipe."
)
@click.option("--steps", type=click.IntRange(1, 10**8), help="Overrides the recipe.")
@click.option("--batch", type=click.IntRange(2, 2**14), help="Overrides the recipe.")
@click.option(
    "--bank", type=click.IntRange(100, 2**24), help="Overrides the recipe; less saves memory."
)
@click.option(
    "--start-from",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A .safetensors file of this recipe to train further.",
)
@click.option(
    "--peer",
    "peers",
    metavar="RECIPE",
    multiple=True,
    help="Mutual learning: a further student, which becomes the run OUT/peer-N. May be repeated.",
)
@click.option("--against-mean", is_flag=True, help="DML_e: one KL against the peers' mean.")
@click.option(
    "--teacher",
    "teachers",
    type=FOLDER,
    metavar="FOLDER",
    multiple=True,
    help="Distil from this run or models folder. Several are one ensemble.",
)
@click.option(
    "--alpha",
    type=click.FloatRange(0, 1),
    help="The teachers' share of the target; the label has the rest.  [default: 0.5]",
)
@click.option(
    "--average",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Average the weights of the selected checkpoint with N on each side.",
)
@cuda_graphs_option
def command(
    recipe_name: str,
    data: tuple[Path, ...],
    classes: Path | None,
    out: Path | None,
    seed: int,
    start_from: Path | None,
    peers: tuple[str, ...],
    against_mean: bool,
    teachers: tuple[Path, ...],
    alpha: float | None,
    average: int,
    cuda_graphs: bool,
    **overrides: float | None,
) -> None:
    """Train a network. The same command again goes on from the last checkpoint.

    RECIPE is a name from `mjbuild recipes`, or a TOML file. CUDA is used where present.

    \b
    mjbuild train tile --data ../shared --data runs/scenes
    mjbuild train detector --steps 4000 --bank 8000
    mjbuild train tile --peer tile --peer tile-wide
    mjbuild train tile --teacher runs/tile-wide --alpha 1
    """
    from mjmodels.data.folders import load_photos
    from mjmodels.data.photos import with_kinds
    from mjmodels.training.checkpoint import selected
    from mjmodels.training.cohort import Method
    from mjmodels.training.loop import train

    if alpha is not None and not teachers:
        raise click.UsageError("--alpha needs a --teacher")
    if against_mean and not peers:
        raise click.UsageError("--against-mean needs a --peer")
    method = Method(against_mean, teachers, Method.alpha if alpha is None else alpha)
    recipe = load_recipe(recipe_name)
    given = {name: value for name, value in overrides.items() if value is not None}
    recipe = dataclasses.replace(recipe, training=dataclasses.replace(recipe.training, **given))  # type: ignore[arg-type]
    out = out or Path("runs") / recipe.name
    others = [load_recipe(peer) for peer in peers]
    photos = load_photos(data, classes)
    photos = photos if recipe.role == "detector" else with_kinds(photos)
    with progress_bar(recipe.name, recipe.training.steps) as update:

        def report(step: int, state: str) -> None:
            update(completed=step, description=f"{recipe.name} {state}")

        histories = train(
            *(recipe, photos, out, seed, start_from, report),
            peers=others,
            method=method,
            average=average,
            cuda_graphs=cuda_graphs,
        )
    for number, best in enumerate(map(selected, histories)):
        run = out / f"peer-{number}" if number else out
        kept = f"{run}: kept step {best['step']}, validation accuracy {best['accuracy']:.4f}"
        click.echo(f"{kept}, before averaging" if average else kept)
