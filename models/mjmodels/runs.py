"""A run is the folder that one training leaves: its recipe, its best weights and its history."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from mjmodels.errors import RefusedError
from mjmodels.nets.build import build_network
from mjmodels.recipe import Recipe, load_recipe

WEIGHTS = "weights.safetensors"


def write_tensors(path: Path, tensors: dict[str, Tensor]) -> None:
    """Writes whole or not at all, since training may be killed at any moment."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(save({name: t.detach().cpu().contiguous() for name, t in tensors.items()}))
    partial.replace(path)


def load_network(recipe: Recipe, weights: Path) -> nn.Module:
    network = build_network(recipe)
    try:
        network.load_state_dict(load_file(weights))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise RefusedError(f"{weights} holds no weights for the recipe {recipe.name}") from error
    return network.eval()


def load_run(folder: Path) -> tuple[Recipe, nn.Module]:
    recipes = list(folder.glob("*.toml"))
    if len(recipes) != 1 or not (folder / WEIGHTS).is_file():
        raise RefusedError(f"{folder} is not a run: `mjbuild train` leaves a recipe and {WEIGHTS}")
    recipe = load_recipe(recipes[0])
    return recipe, load_network(recipe, folder / WEIGHTS)
