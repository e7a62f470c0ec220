"""The states of a network and its optimisers, as the named tensors that a checkpoint holds."""

from collections import defaultdict
from collections.abc import Sequence

from torch import Tensor, nn
from torch.optim import Optimizer


def pack_states(network: nn.Module, optimisers: Sequence[Optimizer]) -> dict[str, Tensor]:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{number}/{index}/{key}": value for key, value in state.items()}
    return tensors


def load_states(
    tensors: dict[str, Tensor], network: nn.Module, optimisers: Sequence[Optimizer]
) -> None:
    """Tensors of other names are the caller's own."""
    weights: dict[str, Tensor] = {}
    states: list[dict[int, dict[str, Tensor]]] = [defaultdict(dict) for _ in optimisers]
    for key, value in tensors.items():
        match key.split("/"):
            case ["network", name]:
                weights[name] = value
            case ["optimiser", number, index, name]:
                states[int(number)][int(index)][name] = value
    network.load_state_dict(weights)
    for optimiser, state in zip(optimisers, states, strict=True):
        optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(state)})
