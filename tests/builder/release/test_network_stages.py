from dataclasses import replace
from pathlib import Path

import pytest

from mjbuild.release.networks import Data
from mjbuild.release.plan import RELEASE_PLAN, Schedule, load_plan
from mjbuild.release.stages import network_stages
from mjmodels.errors import RefusedError
from mjmodels.recipe import load_recipe

PLAN, DATA = load_plan(RELEASE_PLAN), Data("digest", Path("data"))


def redone(plan=PLAN, data=DATA):
    done = {stage.folder_name for stage in network_stages(PLAN, RELEASE_PLAN, DATA)}
    return {s.name for s in network_stages(plan, RELEASE_PLAN, data) if s.folder_name not in done}


def test_a_change_of_plan_reaches_only_what_rests_on_it():
    assert redone(data=replace(DATA, path=Path("moved"))) == set()
    assert redone(replace(PLAN, tolerance=1)) == {"export"}
    assert redone(replace(PLAN, red=replace(PLAN.red, alpha=1))) == {"red-trial", "red", "export"}
    mined = redone(replace(PLAN, detector=replace(PLAN.detector, mined=1)))
    assert mined == {"decoys", "detector", "tile-teacher", "tile-trial", "tile", "export"}


def test_a_schedule_takes_the_place_of_the_keys_that_it_gives():
    longer = replace(PLAN, red=replace(PLAN.red, schedule=replace(PLAN.red.schedule, steps=10**6)))
    assert redone(longer) == {"red", "export"}
    plan = replace(PLAN, turn=replace(PLAN.turn, schedule=Schedule(steps=7)))
    (turn,) = (s for s in network_stages(plan, RELEASE_PLAN, DATA) if s.name == "turn")
    assert turn.arguments[0].training == replace(load_recipe("turn").training, steps=7)


def test_other_data_reaches_every_stage():
    stages = network_stages(PLAN, RELEASE_PLAN, DATA)
    assert redone(data=replace(DATA, digest="other")) == {stage.name for stage in stages}
    assert all(needed in stages for stage in stages for needed in stage.needs)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count = ", "cuont = ", "did you mean count"),
        ("batch = 128", "batch = 1", "batch"),
        ('"mutual",', '"mutal",', "methods must list some of"),
        ('teacher = "red-teacher"', "", "needs a teacher"),
        ('recipe = "turn"', 'recipe = "red"', "red is a recipe for red, not for turn"),
    ],
)
def test_a_bad_plan_is_refused(tmp_path, old, new, message):
    (file := tmp_path / "plan.toml").write_text(RELEASE_PLAN.read_text().replace(old, new))
    with pytest.raises(RefusedError, match=message):
        network_stages(load_plan(file), file, DATA)
