"""Judges a study's claims by their paired differences."""

from collections.abc import Sequence
from dataclasses import dataclass

from mjmodels.study.statistics import Estimate
from mjmodels.study.summary import Outcome, paired
from mjmodels.study.tables import Claim

# Two variants are alike if the whole interval of their difference is within half a point of zero.
ALIKE = 0.005


@dataclass(frozen=True)
class Finding:
    claim: Claim
    difference: Estimate | None
    conclusion: str


def judge(claim: Claim, outcomes: Sequence[Outcome]) -> Finding:
    by_seed = {outcome.name: outcome.by_seed for outcome in outcomes}
    differences = paired(by_seed.get(claim.variant, {}), by_seed.get(claim.against, {}))
    difference = differences.get(claim.figure)
    return Finding(claim, difference, conclusion(claim.expect, difference))


def conclusion(expect: str, difference: Estimate | None) -> str:
    if difference is None:
        return "not measured"
    if expect == "alike":
        if difference.margin is not None and abs(difference.mean) + difference.margin <= ALIKE:
            return "held"
    elif difference.excludes_zero and (difference.mean > 0) == (expect == "higher"):
        return "held"
    return "did not hold" if difference.excludes_zero else "inconclusive"
