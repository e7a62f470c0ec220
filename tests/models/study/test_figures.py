import numpy as np
import pytest

from mjmodels.study.claims import conclusion
from mjmodels.study.metrics import errors_after_rejecting, figures, misses_at
from mjmodels.study.statistics import Estimate, critical_t, estimate
from mjmodels.study.summary import paired


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (99, 1.984)]
)
def test_critical_values_match_the_tables(freedom, tabled):
    assert critical_t(freedom) == pytest.approx(tabled, abs=0.001)


def test_students_sleep_data_gives_the_textbook_interval():
    found = estimate([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4])
    interval = found.mean - found.margin, found.mean + found.margin
    assert interval == pytest.approx((0.7001, 2.4599), abs=1e-4)
    assert found.excludes_zero


def test_one_seed_shows_no_difference():
    assert estimate([0.3]).margin is None
    assert not estimate([0.3]).excludes_zero


def test_pairs_are_matched_by_seed_and_cancel_what_they_share():
    ours = {0: {"x": 10.0}, 1: {"x": 52.0}, 3: {"x": 93.0}}
    theirs = {3: {"x": 90.0}, 2: {"x": 0.0}, 1: {"x": 51.0}}
    found = paired(ours, theirs)["x"]
    assert (found.seeds, found.mean, found.margin) == (2, 2, pytest.approx(12.706, abs=0.001))


@pytest.mark.parametrize(
    ("expect", "mean", "margin", "said"),
    [
        ("higher", 0.02, 0.01, "held"),
        ("higher", -0.02, 0.01, "did not hold"),
        ("higher", 0.02, 0.03, "inconclusive"),
        ("higher", 0.5, None, "inconclusive"),
        ("lower", -0.02, 0.01, "held"),
        ("lower", 0.02, 0.01, "did not hold"),
        ("alike", 0.001, 0.002, "held"),
        ("alike", 0.001, 0.02, "inconclusive"),
        ("alike", 0, None, "inconclusive"),
        ("alike", -0.02, 0.01, "did not hold"),
    ],
)
def test_a_claim_is_judged_by_its_interval(expect, mean, margin, said):
    assert conclusion(expect, Estimate(4, mean, margin)) == said


def test_rejecting_drops_the_least_confident():
    confidence, right = np.array([0.9, 0.3, 0.8, 0.5, 0.99]), np.array([1, 0, 0, 1, 1], bool)
    errors = [errors_after_rejecting(confidence, right, rate) for rate in (0, 0.2, 0.4, 0.6)]
    assert errors == pytest.approx([2 / 5, 1 / 4, 1 / 3, 0])


def test_misses_are_counted_at_the_threshold_that_the_plain_fives_allow():
    plain, red = np.array([0.1, 0.7, 0.2, 0.4]), np.array([0.9, 0.7, 0.5, 0.3, 0.15])
    misses = [misses_at(plain, red, rate) for rate in (0, 0.25, 0.3, 0.5)]
    assert misses == pytest.approx([4 / 5, 2 / 5, 2 / 5, 1 / 5])


def test_the_worst_condition_is_found_for_each_source():
    labels, rendered = np.array([0, 1, 0, 1]), np.array([False, False, True, True])
    redness = np.array([[0.1, 0.9, 0.8, 0.3], [0.6, 0.9, 0.2, 0.7]])
    found = figures("red", np.stack([1 - redness, redness], -1), labels, rendered)
    assert found["worst condition"] == 0.5
    assert (found["worst condition, photos"], found["worst condition, renders"]) == (0.5, 0)
    assert found["real crops"] == 1
    assert found["errors, 0% rejected"] == 3 / 8
    assert found["misses, 0.1% false red"] == 0.5
