"""A run is the folder that one training leaves: its recipe, its best weights and its history."""

from dataclasses import replace
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from mjmodels import manifest
from mjmodels.errors import RefusedError
from mjmodels.files import write_atomically
from mjmodels.nets.build import build_network
from mjmodels.recipe import Recipe, load_recipe

WEIGHTS = "weights.safetensors"


def write_tensors(path: Path, tensors: dict[str, Tensor]) -> None:
    """Writes whole or not at all, since training may be killed at any moment."""
    write_atomically(path, save({n: t.detach().cpu().contiguous() for n, t in tensors.items()}))


def load_network(recipe: Recipe, weights: Path) -> nn.Module:
    network = build_network(recipe)
    try:
        network.load_state_dict(load_file(weights))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise RefusedError(f"{weights} holds no weights for the recipe {recipe.name}") from error
    return network.eval()


def load_run(folder: Path) -> tuple[Recipe, nn.Module]:
    recipe = _recipe_of_run(folder)
    return recipe, load_network(recipe, folder / WEIGHTS)


def trained_networks(folder: Path, role: str) -> list[tuple[Recipe, Path]]:
    """The recipe and weights of a run, or of each member that a models folder has for the role."""
    if not (folder / manifest.FILE_NAME).is_file():
        return [(_recipe_of_run(folder), folder / WEIGHTS)]
    found = []
    for member in manifest.load(folder).models[role].members:
        recipe = load_recipe(
            folder / member.recipe_file.file if member.recipe_file else member.recipe
        )
        found.append((replace(recipe, name=member.recipe), folder / member.weights.file))
    return found


def _recipe_of_run(folder: Path) -> Recipe:
    recipes = list(folder.glob("*.toml"))
    if len(recipes) != 1 or not (folder / WEIGHTS).is_file():
        raise RefusedError(f"{folder} is not a run: `mjbuild train` leaves a recipe and {WEIGHTS}")
    return load_recipe(recipes[0])
