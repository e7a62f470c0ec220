"""Weight averaging around the checkpoint that validation selected."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from mjmodels.nets.build import build_network
from mjmodels.nets.field_norm import FieldNorm
from mjmodels.recipe import Recipe
from mjmodels.runs import load_network
from mjmodels.training.checkpoint import read_history, selected, snapshot
from mjmodels.training.dataset import Dataset

REFRESH_BATCHES = 32


def averaged_network(recipe: Recipe, run: Path, reach: int, dataset: Dataset) -> nn.Module:
    """Averages the run's selected checkpoint with up to `reach` on each side of it."""
    history = read_history(run)
    best = history.index(selected(history))
    near = history[max(best - reach, 0) : best + reach + 1]
    states = [load_network(recipe, snapshot(run, entry["step"])).state_dict() for entry in near]
    network = build_network(recipe)
    network.load_state_dict(mean_state(states))
    network.to(dataset.device, non_blocking=True)
    task = dataset.task
    torch.manual_seed(0)
    refresh_norms(network, (task.batch(recipe.training.batch)[0] for _ in range(REFRESH_BATCHES)))
    return network


def mean_state(states: Sequence[dict[str, Tensor]]) -> dict[str, Tensor]:
    return {name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]}


@torch.no_grad()
def refresh_norms(network: nn.Module, batches: Iterable[Tensor]) -> None:
    """Averaged weights make activations that none of the averaged statistics describe."""
    momenta = {m: m.momentum for m in network.modules() if isinstance(m, FieldNorm)}
    for count, inputs in enumerate(batches, 1):
        for norm in momenta:
            norm.momentum = 1 / count
        network.train()(inputs)
    for norm, momentum in momenta.items():
        norm.momentum = momentum
    network.eval()
