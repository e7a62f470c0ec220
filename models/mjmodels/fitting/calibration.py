"""Fits a reading's probability of being right, and the threshold from which it is sure.

Each risk of `pwa/src/reader/decide/evidence.ts` is a logistic chance of being wrong, and a reading
is right if it escapes all that it runs. Only the outcome is known, not which risk came true.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# For each risk that a reading runs, its features.
Evidence = Mapping[str, Mapping[str, float]]

STEPS, LEARNING_RATE = 1500, 0.05
# Of each standardised weight's square, against the sum of the readings' losses.
RIDGE = 0.3
FIRST_BIAS = -4.0
# With nothing to fit to, no reading is sure.
NEVER_SURE: dict[str, Any] = {"weights": {}, "threshold": 1.0}


def calibrate(
    readings: Sequence[Evidence], right: Sequence[float], sure_and_wrong: float
) -> dict[str, Any]:
    """The app's `Calibrator`. At most that share of the readings are sure and wrong.

    A reading may be partly `right`, between 0 and 1.
    """
    if not readings:
        return NEVER_SURE
    names = sorted({(risk, name) for one in readings for risk in one for name in one[risk]})
    risks = sorted({risk for risk, _ in names})
    values = torch.tensor(
        [
            [one[risk][name] if risk in one else torch.nan for risk, name in names]
            for one in readings
        ]
    ).double()
    runs = torch.tensor([[risk in one for risk in risks] for one in readings])
    belongs = functional.one_hot(torch.tensor([risks.index(risk) for risk, _ in names])).double()
    mean = values.nanmean(0)
    deviation = (values - mean).square().nanmean(0).sqrt().clamp(min=0.1)
    features, outcomes = ((values - mean) / deviation).nan_to_num(), torch.tensor(right).double()

    slopes = torch.full_like(mean, 0.1).requires_grad_()
    biases = torch.full((len(risks),), FIRST_BIAS, dtype=torch.float64).requires_grad_()
    optimiser = torch.optim.Adam([slopes, biases], LEARNING_RATE)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        cost = (functional.softplus((features * slopes) @ belongs + biases) * runs).sum(1) + 1e-9
        losses = outcomes * cost - (1 - outcomes) * torch.log(-torch.expm1(-cost))
        optimiser.zero_grad()
        torch.autograd.backward(losses.sum() + RIDGE * slopes.square().sum())
        optimiser.step()
        # More of any feature is worse, whatever a few scenes suggest.
        slopes.data.clamp_(min=0)

    raw = (slopes / deviation).detach()
    offsets = (biases - (raw * mean) @ belongs).tolist()
    weights = {risk: {"bias": round(bias, 3)} for risk, bias in zip(risks, offsets, strict=True)}
    for (risk, name), slope in zip(names, raw.tolist(), strict=True):
        weights[risk][name] = round(slope, 3)
    threshold = _threshold(torch.exp(-cost.detach()), outcomes, sure_and_wrong)
    return {"weights": weights, "threshold": threshold}


def _threshold(probabilities: Tensor, right: Tensor, share: float) -> float:
    """Both the errors that were seen and those to be expected must keep within the share."""
    ranked, order = probabilities.sort(descending=True)
    errors = torch.maximum((1 - ranked).cumsum(0), (1 - right[order]).cumsum(0))
    allowed = ranked[errors <= share * len(ranked)]
    return round(max(float(allowed[-1]), 0.5), 4) if len(allowed) else 1.0
