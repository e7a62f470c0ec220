import math
from random import Random

import pytest

from mjmodels.fitting.calibration import calibrate


def chance(evidence, weights):
    logits = (
        weights[risk]["bias"] + sum(weights[risk][name] * x for name, x in features.items())
        for risk, features in evidence.items()
    )
    return math.prod(1 / (1 + math.exp(logit)) for logit in logits)


def test_the_risks_are_recovered_from_the_outcomes_alone():
    rng, readings = Random(0), []
    true = {"count": {"bias": -3, "left": 1.0, "idle": 0}, "colour": {"bias": -5, "grey": 5.0}}
    for _ in range(4000):
        count = {"left": rng.gauss(-2, 3), "idle": rng.random()}
        readings.append({"count": count, "colour": {"grey": float(rng.random() < 0.1)}})
    right = [rng.random() < chance(one, true) for one in readings]
    fitted = calibrate(readings, right, 0.005)
    for risk, weights in true.items():
        assert fitted["weights"][risk] == pytest.approx(weights, abs=0.7)
    sure = [chance(one, fitted["weights"]) >= fitted["threshold"] for one in readings]
    wrong = sum(is_sure and not is_right for is_sure, is_right in zip(sure, right, strict=True))
    assert wrong <= 0.005 * 4000 + 1 and sum(sure) > 1200


def test_a_risk_weighs_only_on_the_readings_that_run_it():
    readings = [{"count": {"left": 0.0}}] * 1800
    readings += [{"count": {"left": 0.0}, "colour": {"grey": 0.0}}] * 200
    weights = calibrate(readings, [1] * 1900 + [0] * 100, 0.002)["weights"]
    assert chance(readings[0], weights) > 0.999
    assert chance(readings[-1], weights) == pytest.approx(0.5, abs=0.01)


def test_a_reader_that_is_never_right_is_never_sure():
    readings = [{"count": {"left": float(n)}} for n in range(20)]
    assert calibrate(readings, [False] * 20, 0.001)["threshold"] == 1
    assert calibrate([], [], 0.001)["threshold"] == 1


def test_a_risk_is_learnt_from_readings_that_are_only_partly_right():
    readings = [{"covered": {"glare": float(n < 200)}} for n in range(2000)]
    fitted = calibrate(readings, [0.7] * 200 + [1] * 1800, 0.002)
    assert chance(readings[0], fitted["weights"]) == pytest.approx(0.7, abs=0.02)
    assert chance(readings[0], fitted["weights"]) < fitted["threshold"]
