"""All that a run needs to go on where it stopped, in one safetensors file, and its history."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from mjmodels.runs import write_tensors

CHECKPOINT = "checkpoint.safetensors"
HISTORY = "history.json"

# The step, the seconds so far, and the validation loss and accuracy, at each checkpoint.
History = list[dict[str, float]]


def selected(history: History) -> dict[str, float]:
    """The checkpoint whose weights a run keeps."""
    return min(history, key=lambda entry: entry["loss"])


def read_history(run: Path) -> History:
    history: History = json.loads((run / HISTORY).read_bytes())
    return history


def snapshot(run: Path, step: float) -> Path:
    """The weights at one checkpoint, which classifiers keep for averaging."""
    return run / f"checkpoint-{step:.0f}.safetensors"


def on_host(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Waits for a GPU once, not once for each tensor."""
    copies = {name: tensor.to("cpu", non_blocking=True) for name, tensor in tensors.items()}
    for device in {tensor.device for tensor in tensors.values() if tensor.is_cuda}:
        torch.cuda.synchronize(device)
    return copies


def save_checkpoint(
    folder: Path, network: nn.Module, optimiser: torch.optim.Optimizer, progress: dict[str, Any]
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
    tensors["progress"] = torch.tensor(list(json.dumps(progress).encode()), dtype=torch.uint8)
    write_tensors(folder / CHECKPOINT, on_host(tensors))


def load_checkpoint(
    folder: Path, network: nn.Module, optimiser: torch.optim.Optimizer
) -> dict[str, Any]:
    tensors = load_file(folder / CHECKPOINT)
    progress: dict[str, Any] = json.loads(tensors.pop("progress").numpy().tobytes())
    weights: dict[str, Tensor] = {}
    state: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for key, value in tensors.items():
        match key.split("/"):
            case ["network", name]:
                weights[name] = value
            case ["optimiser", index, name]:
                state[int(index)][name] = value
    network.load_state_dict(weights)
    optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(state)})
    return progress
