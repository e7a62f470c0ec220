"""The detector's targets and loss. Cells near a face's middle vote for its centre and shape."""

import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.classes import DETECTOR_PLANES
from mjmodels.inputs import DETECTOR_STRIDE
from mjmodels.shapes import decode, encode, inverse
from mjmodels.training.augment import pixel_centres

PLANES = len(DETECTOR_PLANES)
# In half-sides from a face's centre: the score is 1 up to CORE and falls to 0 at RIM.
CORE, RIM = 0.45, 0.85
MOST_HIDDEN = 0.8
# A face hidden by less than the first share is clear, and by more than the second is covered.
CLEAR, COVERED = 0.12, 0.21
# A person's box is up to this much larger, or smaller, than the face's own.
BOX_RANGE = (0.84, 1.06)
# An obstacle is large, so that each of its cells counts for little.
OBSTACLE_WEIGHT = 0.3


def targets(middles: Tensor, axes: Tensor, facts: Tensor, rendered: Tensor, side: int) -> Tensor:
    """[picture, cell, ·]: the wanted planes, then five weights, then the inverse of the axes.

    `facts` holds for each tile: is a back, share hidden, is crowded, photo is exhaustive, rarity.
    """
    cells = (pixel_centres(side // DETECTOR_STRIDE, middles.device).view(-1, 2) + 1) * side / 2
    inverted = inverse(axes)
    dx, dy = (middles[:, None, :, i] - cells[None, :, None, i] for i in range(2))
    a, b, c, d = inverted.flatten(-2)[:, None].unbind(-1)
    reach, owner = torch.maximum((a * dx + b * dy).abs(), (c * dx + d * dy).abs()).min(2)

    rows = torch.cat([middles, encode(axes), inverted.flatten(-2), facts], -1)
    owned = rows.gather(1, owner[..., None].expand(-1, -1, rows.shape[-1]))
    middle, shape, inverted, facts = torch.split(owned, [2, 7, 4, 5], -1)
    back, hidden, crowded, exhaustive, rarity = facts.unbind(-1)
    offset = (middle - cells) / DETECTOR_STRIDE
    nearest = offset.abs().amax(-1) <= 0.5
    score = torch.maximum(((RIM - reach) / (RIM - CORE)).clamp(0, 1), nearest.float())

    on_tile = reach < 1
    in_view = ((middle > 0) & (middle < side)).all(-1)
    known = ~on_tile | (in_view & (hidden <= MOST_HIDDEN))
    face_weight = known * torch.where(on_tile, rarity.sqrt(), exhaustive)
    # Photos have no boxes on backs.
    back_weight = face_weight * (on_tile | rendered[:, None])
    voting = known * score * (score > 0.3) * rarity.sqrt()
    covered = torch.maximum((hidden >= COVERED).float(), crowded)
    half_side = (shape[..., :1].exp() * DETECTOR_STRIDE) * 1.2
    whole = ((middle > half_side) & (middle < side - half_side)).all(-1)
    covered_weight = voting * whole * ((hidden <= CLEAR) | (covered > 0)) * (1 + 3 * covered)
    exact = rendered[:, None].expand_as(score).float()
    scores = torch.stack([score * (1 - back), score * back], -1)
    weights = torch.stack([face_weight, back_weight, voting, covered_weight, exact], -1)
    offset = offset * (voting > 0)[..., None]
    return torch.cat([scores, offset, shape, covered[..., None], weights, inverted], -1)


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """After the columns of `targets` come: the ink is pale, an obstacle is here, that is known."""
    got = outputs.flatten(2).mT
    wanted, weights, inverted, context = torch.split(targets, [PLANES, 5, 4, 3], -1)
    voting, covered_weight, exact = weights[..., 2:].unbind(-1)
    inverted = inverted.view(*voting.shape, 2, 2)
    bce = functional.binary_cross_entropy_with_logits

    # Quality focal loss: the many easy cells count for little.
    miss = (got[..., :2].sigmoid() - wanted[..., :2]).abs()
    scores = bce(got[..., :2], wanted[..., :2], reduction="none") * (miss * miss + 0.02)
    # Backs in a wall are many, and matter less.
    voting = voting * (1 - 0.6 * (wanted[..., 1] > 0))

    error = (got[..., 2:4] - wanted[..., 2:4]) * DETECTOR_STRIDE
    off_centre = (inverted * error[..., None, :]).sum(-1).abs()
    difference = (got[..., 4:11] - wanted[..., 4:11]).abs()
    by_shape = off_centre.sum(-1) + 2 * difference[..., :3].sum(-1)
    by_shape += 0.3 * difference[..., 3:5].sum(-1) + 0.7 * difference[..., 5:].square().sum(-1)
    axes = decode(got[..., 4:11].clamp(-3, 3))
    extent = (inverted[..., None] * axes[..., None, :, :]).sum(-2).abs().sum(-1)
    by_box = (extent - extent.detach().clamp(*BOX_RANGE)).abs() + (off_centre - 0.1).relu()
    geometry = torch.lerp(0.5 * by_box.sum(-1), by_shape, exact)

    covered = bce(got[..., 11], wanted[..., 11], reduction="none") * covered_weight
    total = 5 * (scores * weights[..., :2]).sum() + (geometry * voting + 0.4 * covered).sum()
    if got.shape[-1] > PLANES:
        pale, obstacle = bce(got[..., PLANES:], context[..., :2], reduction="none").unbind(-1)
        total += 0.2 * (pale * voting * wanted[..., 0]).sum()
        total += OBSTACLE_WEIGHT * (obstacle * context[..., 2]).sum()
    return total / (voting.sum() + 1)


def f1(outputs: Tensor, targets: Tensor) -> float:
    """Of face cells: a core cell should fire and point at its centre, and a bare one should not."""
    got = outputs.flatten(2).mT
    fired, score, known = got[..., 0] > 0, targets[..., 0], targets[..., PLANES] > 0
    error = (got[..., 2:4] - targets[..., 2:4]) * DETECTOR_STRIDE
    inverted = targets[..., PLANES + 5 : PLANES + 9].reshape(*score.shape, 2, 2)
    near = (inverted * error[..., None, :]).sum(-1).abs().amax(-1) < 0.4
    core = known & (score == 1)
    found, false = (core & fired & near).sum(), (known & fired & (score == 0)).sum()
    return float(2 * found / (found + core.sum() + false).clamp_min(1))
