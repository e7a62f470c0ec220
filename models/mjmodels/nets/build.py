"""From a recipe to its network, and what that network costs."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from mjmodels.inputs import example_shape
from mjmodels.nets.classifier import Classifier
from mjmodels.nets.detector import Detector
from mjmodels.nets.nanodet import NanoDetPlus
from mjmodels.nets.pretrained import PretrainedClassifier
from mjmodels.recipe import ClassifierSpec, DetectorSpec, Recipe


def build_network(recipe: Recipe) -> nn.Module:
    spec = recipe.network
    if isinstance(spec, ClassifierSpec):
        return (PretrainedClassifier if spec.backbone else Classifier)(spec, len(recipe.classes))
    if isinstance(spec, DetectorSpec):
        return Detector(spec, recipe.classes)
    return NanoDetPlus()


def for_export(network: nn.Module) -> nn.Module:
    """The network in evaluation mode, with steerable kernels expanded."""
    if isinstance(network, Classifier | PretrainedClassifier):
        return network.folded()
    return network.eval()


@dataclass(frozen=True)
class Cost:
    parameters: int
    # Of convolutions and linear layers, after steerable kernels are expanded.
    weights: int
    multiply_adds: int


def cost(recipe: Recipe) -> Cost:
    """The cost of one crop, or of one live frame for a detector."""
    network = build_network(recipe)
    exported = for_export(network)
    layers = [m for m in exported.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    counts: list[int] = []

    def count(layer: nn.Conv2d | nn.Linear, _: object, output: Tensor) -> None:
        counts.append(output.numel() * layer.weight[0].numel())

    for layer in layers:
        layer.register_forward_hook(count)
    with torch.no_grad():
        exported(torch.zeros(example_shape(recipe)))
    return Cost(
        parameters=sum(p.numel() for p in network.parameters()),
        weights=sum(p.numel() for layer in layers for p in layer.parameters()),
        multiply_adds=sum(counts),
    )
