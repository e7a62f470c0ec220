"""What each role's network is fed, in the form that the manifest records."""

from typing import Any

from mjmodels.recipe import ClassifierSpec, DetectorSpec, Recipe

DETECTOR_STRIDE = 8
DETECTOR_MULTIPLE = 32


def normalisation(recipe: Recipe) -> dict[str, Any]:
    if isinstance(recipe.network, ClassifierSpec) and recipe.network.channels == 1:
        # The floor keeps the noise on a blank white dragon from being stretched into a pattern.
        return {"kind": "standardise", "grey": [0.299, 0.587, 0.114], "floor": 0.03}
    # Colour is not balanced: a network must see where warm light has clipped the red channel.
    return {"kind": "unit"}


def input_entry(recipe: Recipe) -> dict[str, Any]:
    network = recipe.network
    if isinstance(network, ClassifierSpec):
        return {"channels": network.channels, "size": network.size, "margin": network.margin}
    if isinstance(network, DetectorSpec):
        return {
            "channels": 3,
            "multiple": DETECTOR_MULTIPLE,
            "max_pixels": network.max_pixels,
            "stride": DETECTOR_STRIDE,
            "live_pixels": network.live_pixels,
        }
    return {"channels": 3, "size": network.size}


def example_shape(recipe: Recipe) -> tuple[int, int, int, int]:
    """One input. For the detector it is a live 16:9 frame."""
    network = recipe.network
    if isinstance(network, DetectorSpec):
        cells = network.live_pixels // DETECTOR_MULTIPLE**2
        rows = round((cells * 9 / 16) ** 0.5)
        return 1, 3, rows * DETECTOR_MULTIPLE, cells // rows * DETECTOR_MULTIPLE
    return 1, input_entry(recipe)["channels"], network.size, network.size
