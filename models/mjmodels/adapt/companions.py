"""A classifier is too small to learn a design and keep the others, so it is given a companion.

The companion is a copy that is tuned in its place, and whose logits are added to its own. What it
knew stays in its weights, and all that the companion must learn of other sets is to add nothing.
"""

import copy
from collections.abc import Sequence

import torch
from torch import nn

from mjmodels.nets.steerable import SteerableConv
from mjmodels.recipe import Recipe

Member = tuple[Recipe, nn.Module]


@torch.no_grad()
def companion(classifier: nn.Module, negated: bool) -> nn.Module:
    """At first it adds nothing. A `negated` one is for pale ink that reaches it as it is."""
    twin = _scaled(classifier, 0)
    if negated:
        # Inputs have a mean of 0, so with this it sees pale strokes as the original sees dark ones.
        next(layer for layer in twin.modules() if isinstance(layer, SteerableConv)).weight.neg_()
    return twin.train()


def joined(members: Sequence[Member], companion: nn.Module) -> list[Member]:
    """The app takes the mean of the members' logits. This makes it the old mean plus the new."""
    count = len(members) + 1
    old = [(recipe, _scaled(network, count / len(members))) for recipe, network in members]
    return [*old, (members[0][0], _scaled(companion, count))]


@torch.no_grad()
def _scaled(classifier: nn.Module, gain: float) -> nn.Module:
    scaled = copy.deepcopy(classifier).eval()
    *_, last = (layer for layer in scaled.modules() if isinstance(layer, nn.Linear))
    for parameter in last.parameters():
        parameter.mul_(gain)
    return scaled
