"""Whether adapted models are to be kept."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mjmodels.evaluation import boxes
from mjmodels.evaluation.results import Result

HELD, OWN, OTHER = "your held-aside photos", "new scenes of your set", "scenes of another set"
# Any training moves a few doubtful scenes either way. This share of them may be lost.
CHANCE = 0.08


@dataclass(frozen=True)
class Comparison:
    subject: str
    what: str
    before: int
    after: int
    total: int
    # How much worse `after` is, beyond what chance explains.
    loss: float


def compare(before: Mapping[str, Result], after: Mapping[str, Result]) -> Iterator[Comparison]:
    """Both are keyed by `HELD`, `OWN` and `OTHER`."""
    for subject, result in after.items():
        counted = (boxes.RIGHT, boxes.FLAWLESS) if subject == HELD else ("exact", "sure and wrong")
        for what in counted:
            (old, total), (new, _) = before[subject].counts[what], result.counts[what]
            fall = new - old if what == "sure and wrong" else old - new
            allowed = 0 if subject == HELD else max(CHANCE * total, 1)
            yield Comparison(subject, what, old, new, total, max(fall - allowed, 0))
