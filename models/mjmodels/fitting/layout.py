"""Trains the layout network."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from mjmodels.errors import RefusedError
from mjmodels.nets.layout import EDGE_FEATURES, EDGE_PLACE, NODE_PLACE, Answers, Graphs, Layout
from mjmodels.recipe import Training
from mjmodels.runs import write_tensors
from mjmodels.training.loop import LARGEST_GRADIENT, schedule
from mjmodels.training.optimiser import optimisers
from mjmodels.training.states import load_states, pack_states

PLAN = Training(batch=48, learning_rate=6e-3, weight_decay=0.05, muon=True)
# Real photos give features that scenes do not, so none may be relied on to the last digit.
NOISE = 0.04
# The shares of graphs that are mirrored from left to right, and from top to bottom.
FLIPPED = (0.25, 0.1)
# The first guess at the roles only has to find the hand.
GUESS_WEIGHT = 0.2
# Neighbouring examples are of one scene, so they validate in runs.
RUN, RUNS_TO_ONE_HELD = 20, 25
STEPS_BETWEEN_CHECKPOINTS = 5000


class Examples:
    def __init__(self, files: Sequence[Path]) -> None:
        parts = [np.load(file) for file in files]
        self.sizes, self.nodes, self.neighbours, self.pairs, self.labels = (
            torch.from_numpy(np.concatenate([part[name] for part in parts]))
            for name in ("sizes", "nodes", "neighbours", "pairs", "labels")
        )
        self.first_node = self.sizes.cumsum(0) - self.sizes
        self.first_pair = self.sizes.square().cumsum(0) - self.sizes.square()

    def batch(self, chosen: Tensor, disturbed: bool = False) -> tuple[Graphs, Tensor]:
        sizes = self.sizes[chosen]
        owner = torch.repeat_interleave(sizes)
        start = (sizes.cumsum(0) - sizes)[owner]
        local = torch.arange(len(owner)) - start
        rows = self.first_node[chosen][owner] + local
        first_pair = self.first_pair[chosen][owner] + local * sizes[owner] - start
        neighbours = self.neighbours[rows] + start[:, None]
        nodes, signs = self.nodes[rows], torch.ones(len(rows), EDGE_FEATURES)
        if disturbed:
            signs[:, EDGE_PLACE] -= 2 * (torch.rand(len(sizes), 2) < torch.tensor(FLIPPED))[owner]
            nodes[:, NODE_PLACE] *= signs[:, EDGE_PLACE]
            # Some of what differs between a scene and a photo differs for all its tiles alike.
            nodes += NOISE * (
                torch.randn_like(nodes) + torch.randn_like(nodes[: len(sizes)])[owner]
            )
        edges = self.pairs[first_pair[:, None] + neighbours] * signs[:, None]
        graphs = Graphs(nodes, neighbours, edges, owner, self.pairs, first_pair, signs)
        return graphs, self.labels[rows].long()


def loss(answers: Answers, graphs: Graphs, labels: Tensor) -> Tensor:
    roles, melds, winning = labels.unbind(1)
    bce = functional.binary_cross_entropy_with_logits
    total = functional.cross_entropy(answers.roles, roles, reduction="sum")
    total += GUESS_WEIGHT * functional.cross_entropy(answers.guesses, roles, reduction="sum")
    total += bce(answers.winning, winning.float(), winning >= 0, reduction="sum")
    other = melds[graphs.neighbours]
    both = (melds[:, None] >= 0) & (other >= 0)
    total += bce(answers.links, (melds[:, None] == other).float(), both / 4, reduction="sum")
    return total / (graphs.owner[-1] + 1)


def fit_layout(
    examples: Examples, steps: int, seed: int, checkpoint: Path, advance: Callable[[int], None]
) -> tuple[Layout, dict[str, float]]:
    """The network, and its loss for a graph that it learnt from and for one that it did not."""
    usable = examples.sizes.nonzero()[:, 0]
    if not len(usable):
        raise RefusedError("the detector finds no tile in any scene: train it for longer")
    held = usable // RUN % RUNS_TO_ONE_HELD == 1
    training = usable[~held]
    torch.manual_seed(seed)
    network = Layout()
    updates = optimisers(network, PLAN)
    done = 0
    if checkpoint.exists():
        saved = load_file(checkpoint)
        load_states(saved, network, updates)
        torch.set_rng_state(saved["dice"])
        done = int(saved["step"])
    for step in range(done + 1, steps + 1):
        graphs, labels = examples.batch(training[torch.randint(len(training), (PLAN.batch,))], True)
        torch.autograd.backward(loss(network(graphs), graphs, labels))
        nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
        for optimiser in updates:
            for group in optimiser.param_groups:
                group["lr"] = PLAN.learning_rate * schedule(step / (steps + 1))
            optimiser.step()
            optimiser.zero_grad()
        if step % STEPS_BETWEEN_CHECKPOINTS == 0:
            progress = {"step": torch.tensor(step), "dice": torch.get_rng_state()}
            write_tensors(checkpoint, pack_states(network, updates) | progress)
        advance(step)
    losses = {}
    for name, chosen in (("training", training[::RUNS_TO_ONE_HELD]), ("validation", usable[held])):
        if len(chosen):
            graphs, labels = examples.batch(chosen)
            losses[name] = loss(network(graphs), graphs, labels).item()
    return network, losses
