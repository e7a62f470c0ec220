"""Pictures held in memory on the training device, so that no step waits for a decoder."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from mjmodels.arrays import Floats, Pixels
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import Pyramid, read_rgb
from mjmodels.errors import RefusedError

# Riichi is played with Japanese tiles, which are a quarter of the public photos.
JAPANESE_WEIGHT = 3


@dataclass(frozen=True)
class Cuts:
    """The views to take of one photo, and a label for each."""

    photo: Photo
    views: Floats
    labels: Floats
    # Changes the patches in place, once they are cut.
    retouch: Callable[[Pixels], None] | None = None


class Bank:
    def __init__(self, cuts: Sequence[Cuts], side: int, share: float, device: torch.device) -> None:
        """`share` is how often a draw comes from photos rather than renders."""
        cuts = [cut for cut in cuts if len(cut.views)]
        if not cuts:
            raise RefusedError("the data has too few of the tiles that this recipe learns from")
        counts = [len(cut.views) for cut in cuts]
        self.labels = torch.from_numpy(np.concatenate([cut.labels for cut in cuts])).to(device)
        rendered = np.repeat([cut.photo.rendered for cut in cuts], counts)
        self.rendered = torch.from_numpy(rendered).to(device)
        self.weights = torch.from_numpy(_weights(cuts, share).repeat(counts)).to(device)
        self.pixels = torch.empty((sum(counts), side, side, 3), dtype=torch.uint8, device=device)

        def load(cut: Cuts, rows: Tensor) -> None:
            pyramid = Pyramid(read_rgb(cut.photo.path))
            patches = np.stack([pyramid.sample(view, side, side) for view in cut.views])
            if cut.retouch:
                cut.retouch(patches)
            rows.copy_(torch.from_numpy(patches))

        with ThreadPoolExecutor(min(torch.get_num_threads(), 6)) as pool:
            list(pool.map(load, cuts, torch.split(self.pixels, counts)))

    @cached_property
    def _cumulative(self) -> Tensor:
        return self.weights.double().cumsum(0)

    def choose(self, count: int) -> Tensor:
        totals = self._cumulative
        return torch.searchsorted(totals, totals.new_empty(count).uniform_() * totals[-1])

    def draw(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """Pictures as [count, 3, side, side] in 0..1, their labels, and which are renders."""
        chosen = self.choose(count)
        pictures = self.pixels.index_select(0, chosen).float().mul_(1 / 255).permute(0, 3, 1, 2)
        return pictures, self.labels[chosen], self.rendered[chosen]


def _weights(cuts: Sequence[Cuts], share: float) -> Floats:
    """Sets are drawn by the root of their size: small ones are seen, but not learnt by heart."""
    sizes: Counter[str] = Counter()
    for cut in cuts:
        sizes[cut.photo.tile_set] += len(cut.views) * (not cut.photo.rendered)
    rendered = np.array([cut.photo.rendered for cut in cuts])
    counts = np.array([len(cut.views) for cut in cuts])
    weights = np.array(
        [
            1 if p.rendered else (JAPANESE_WEIGHT if p.japanese else 1) / sizes[p.tile_set] ** 0.5
            for p in (cut.photo for cut in cuts)
        ],
        np.float32,
    )
    for part, total in ((rendered, 1 - share), (~rendered, share)):
        if part.any():
            weights[part] *= max(total, 1e-6) / (weights * counts)[part].sum()
    return weights


def cut_up(
    photos: Sequence[Photo],
    limit: int,
    cut: Callable[[Photo, np.random.Generator], Cuts],
    passes: int = 1,
) -> list[Cuts]:
    """At most about `limit` views, from photos taken in a fixed random order.

    Real photos, being few, may fill half. `passes` cuts each of them that many times.
    """
    rng = np.random.default_rng(0)
    shuffled = [photos[index] for index in rng.permutation(len(photos)).tolist()]
    real = [photo for photo in shuffled if not photo.rendered] * passes
    renders = [photo for photo in shuffled if photo.rendered]
    cuts: list[Cuts] = []
    total = 0
    for group, most in ((real, limit // 2 if renders else limit), (renders, limit)):
        for photo in group:
            if total >= most:
                break
            cuts.append(cut(photo, rng))
            total += len(cuts[-1].views)
    return cuts
