"""Whether adapted models are to be kept."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from mjmodels.evaluation import boxes
from mjmodels.evaluation.results import Result

HELD, LEARNT = "your held-aside photos", "the photos it learnt from"
OWN, OTHER = "new scenes of your set", "scenes of other sets"
PHOTOS = (HELD, LEARNT)
SURE_AND_WRONG = "sure and wrong"
# Any training moves a few doubtful scenes either way. This share of them may be lost.
CHANCE = 0.05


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
    """Both are keyed by the subjects above."""
    for subject, result in after.items():
        counted = (boxes.RIGHT, boxes.FLAWLESS) if subject in PHOTOS else ("exact", SURE_AND_WRONG)
        for what in counted:
            (old, total), (new, _) = before[subject].counts[what], result.counts[what]
            fall = new - old if what == SURE_AND_WRONG else old - new
            strict = subject in PHOTOS or (subject, what) == (OTHER, SURE_AND_WRONG)
            allowed = 0 if strict else max(CHANCE * total, 1)
            yield Comparison(subject, what, old, new, total, max(fall - allowed, 0))


def gained(comparisons: Iterable[Comparison]) -> bool:
    """Only real photos count, since the scenes are drawn with the faces that were learnt."""
    return any(row.subject in PHOTOS and row.after > row.before for row in comparisons)
