"""What networks cost the app: they are compiled as `dist` would, and timed in turn under Node."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch

from mjbuild.compiler.emit import Network, emit
from mjbuild.compiler.lower import lower
from mjbuild.compiler.module import build_module
from mjbuild.export.quantise import quantise
from mjbuild.export.to_onnx import to_onnx
from mjbuild.node.process import run_node
from mjmodels.inputs import example_shape
from mjmodels.nets.build import build_network
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.study.report import Footprint


def measure_footprints(variants: Mapping[str, Sequence[Recipe]]) -> dict[str, Footprint]:
    """A variant of several recipes is an ensemble, and costs their sum.

    One with a pretrained backbone cannot be compiled, and is left out.
    """
    variants = {name: own for name, own in variants.items() if not any(map(_pretrained, own))}
    if not variants:
        return {}
    distinct = {recipe.network: recipe for recipes in variants.values() for recipe in recipes}
    measured = dict(zip(distinct, _measure(list(distinct.values())), strict=True))
    return {
        name: Footprint(
            milliseconds=sum(measured[recipe.network].milliseconds for recipe in recipes),
            bytes=sum(measured[recipe.network].bytes for recipe in recipes),
        )
        for name, recipes in variants.items()
    }


def _pretrained(recipe: Recipe) -> bool:
    return isinstance(recipe.network, ClassifierSpec) and bool(recipe.network.backbone)


def _measure(recipes: Sequence[Recipe]) -> list[Footprint]:
    networks = {f"network{index}": _compilable(recipe) for index, recipe in enumerate(recipes)}
    jobs = [
        {"network": name, "channels": channels, "size": size}
        for name, (_, channels, size, _) in zip(networks, map(example_shape, recipes), strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        build_module(networks).write(Path(folder))
        times = json.loads(run_node("time-networks", json.dumps(jobs), folder))
    sizes = [len(emit({name: network}).weights) for name, network in networks.items()]
    return [Footprint(*pair) for pair in zip(times, sizes, strict=True)]


def _compilable(recipe: Recipe) -> Network:
    """Neither time nor size depends on what the weights have learnt."""
    torch.manual_seed(0)
    _, channels, size, _ = example_shape(recipe)
    noise = [torch.randn(4, channels, size, size).numpy()]
    graph = quantise(to_onnx(recipe, build_network(recipe), []), noise)
    return Network([lower(graph)], size)
