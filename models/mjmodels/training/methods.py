"""What a classifier may learn from beside its labels: its peers, and its teachers."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    """KL(target ‖ softmax(logits)), averaged over the batch. The target gets no gradient."""
    # Where only one of the two has the last class, "illegible", they are compared without it.
    shared = min(logits.shape[1], target.shape[1])
    target = functional.normalize(target.detach()[:, :shared], p=1)
    return functional.kl_div(logits[:, :shared].log_softmax(1), target, reduction="batchmean")


def mutual_loss(logits: Tensor, peers: Sequence[Tensor], *, against_mean: bool) -> Tensor:
    """Deep mutual learning's mean of a KL for each peer, or DML_e's one KL against their mean."""
    probabilities = torch.stack([peer.softmax(1) for peer in peers])
    targets = probabilities.mean(0, keepdim=True) if against_mean else probabilities
    return torch.stack([divergence(logits, target) for target in targets]).mean()


def distilled_loss(label_loss: Tensor, logits: Tensor, teacher: Tensor, alpha: float) -> Tensor:
    """Has the gradient of a cross-entropy against (1 − α) · label + α · teacher."""
    return (1 - alpha) * label_loss + alpha * divergence(logits, teacher.softmax(1))


def ensemble(outputs: Sequence[Tensor]) -> Tensor:
    """The mean of the members' logits, as the app takes it."""
    return torch.stack(list(outputs)).float().mean(0)
