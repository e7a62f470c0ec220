"""Muon (Jordan et al., 2024) for the convolutions, and AdamW for all else."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from mjmodels.recipe import Training

MOMENTUM = 0.95
# Five steps of this polynomial bring every singular value near to 1.
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
# The root mean square of AdamW's updates, which Muon's are scaled to, so that one rate serves both.
ADAM_RMS = 0.2


class Muon(torch.optim.Optimizer):
    """PyTorch's own takes only matrices. Here a filter bank is one, with a row for each output."""

    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for parameter in (p for p in group["params"] if p.grad is not None):
            velocity = self.state[parameter].setdefault("velocity", torch.zeros_like(parameter))
            velocity.lerp_(parameter.grad, 1 - MOMENTUM)
            update = _orthogonalised(parameter.grad.lerp(velocity, MOMENTUM).flatten(1))
            parameter.mul_(1 - group["lr"] * group["weight_decay"])
            rate = group["lr"] * ADAM_RMS * max(update.shape) ** 0.5
            parameter.sub_(update.reshape(parameter.shape) * rate)


def _orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


def optimisers(networks: nn.Module, plan: Training) -> list[torch.optim.Optimizer]:
    parameters = list(networks.parameters())
    by_muon = [p for p in parameters if plan.muon and p.ndim > 1]
    groups: list[dict[str, Any]] = [
        {"params": [p for p in parameters if not plan.muon and p.ndim > 1]},
        {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0},
    ]
    adam = torch.optim.AdamW(
        groups,
        betas=(0.9, 0.99),
        weight_decay=plan.weight_decay,
        fused=True,
        capturable=parameters[0].is_cuda,
    )
    return [adam, *([Muon(by_muon, plan.weight_decay)] if by_muon else [])]
