"""The layout network. `pwa/src/reader/layout/network.ts` runs it, and a test holds them equal."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

# "closed" is a face of a closed kan, and "down" one of its backs.
ROLES = ("none", "hand", "called", "closed", "down", "indicator", "north", "clutter")
NEIGHBOURS, NODE_FEATURES, EDGE_FEATURES = 8, 25, 19
# The two features of a node, and of an edge, that change sign with left and right, or up and down.
NODE_PLACE, EDGE_PLACE = slice(13, 15), slice(1, 3)
WIDTH = 32
ROUNDS = 3
# The largest whole number that a stored weight may be.
LEVELS = 63


@dataclass(frozen=True)
class Graphs:
    """Several graphs, one after another."""

    nodes: Tensor
    # [node, NEIGHBOURS], counted from the first node of all.
    neighbours: Tensor
    edges: Tensor
    # The graph that each node belongs to.
    owner: Tensor
    # Row `first_pair[a] + b` holds the features of the edge from any node a to b, of one graph.
    pairs: Tensor
    first_pair: Tensor
    # For each node, 1 or −1 for each feature of its edges. That mirrors or turns a graph.
    signs: Tensor


class Answers(NamedTuple):
    # The roles as they seem before the anchor is chosen.
    guesses: Tensor
    roles: Tensor
    winning: Tensor
    links: Tensor


class Layout(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.node, self.edge = nn.Linear(NODE_FEATURES, WIDTH), nn.Linear(EDGE_FEATURES, WIDTH)
        self.ends = nn.ModuleList(nn.Linear(WIDTH, 2 * WIDTH) for _ in range(ROUNDS))
        self.updates = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in range(ROUNDS))
        self.guess, self.anchor = nn.Linear(WIDTH, len(ROLES)), nn.Linear(EDGE_FEATURES, WIDTH)
        self.own, self.whole = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.answer, self.link = nn.Linear(WIDTH, len(ROLES) + 1), nn.Linear(WIDTH, 1)

    def forward(self, graphs: Graphs) -> Answers:
        state, seen = self.node(graphs.nodes).relu(), self.edge(graphs.edges)
        for number in range(ROUNDS):
            if number == ROUNDS - 1:
                guesses = self.guess(state)
                state = state + self._overlook(state, guesses.softmax(1)[:, 1].detach(), graphs)
            own, other = self.ends[number](state).chunk(2, 1)
            heard = other.index_select(0, graphs.neighbours.flatten()).view_as(seen)
            messages = (own[:, None] + heard + seen).relu()
            pooled = torch.cat([messages.mean(1), messages.max(1).values], 1)
            state = state + self.updates[number](pooled)
        answers = self.answer(state)
        return Answers(guesses, answers[:, :-1], answers[:, -1], self.link(messages)[..., 0])

    def _overlook(self, state: Tensor, in_hand: Tensor, graphs: Graphs) -> Tensor:
        owner, numbers = graphs.owner, torch.arange(len(state))
        count = int(owner[-1]) + 1
        anchors = (
            torch.full((count, len(state)), -1.0).index_put((owner, numbers), in_hand).argmax(1)
        )
        placed = self.anchor(
            graphs.pairs[graphs.first_pair[anchors[owner]] + numbers] * graphs.signs
        )
        hand = torch.zeros(count, WIDTH).index_add(0, owner, state * in_hand[:, None] / 14)
        told: Tensor = self.own(state) + placed + self.whole(hand)[owner]
        return told.relu()

    def stored(self) -> dict[str, Any]:
        """Each layer as the app's `Matrix`, with rows of zeros up to a multiple of four."""
        layers = {}
        for name, layer in self.named_modules():
            if isinstance(layer, nn.Linear):
                rows = torch.cat([layer.weight, layer.bias[:, None]], 1).detach()
                scale = float(f"{float(rows.abs().max()) / LEVELS:.4g}")
                rows = nn.functional.pad(rows / scale, (0, 0, 0, -len(rows) % 4))
                layers[name] = {"scale": scale, "rows": rows.round().int().tolist()}
        return layers
