"""The stages of a release, and what each needs."""

from dataclasses import replace
from pathlib import Path

from mjbuild.release import networks
from mjbuild.release.networks import Data
from mjbuild.release.plan import Classifier, Plan, Scenes, recipe_for
from mjbuild.release.runner import Stage
from mjmodels.recipe import Recipe

# Scenes are drawn in parts, so that a kill loses little and every core has some.
PART = 500
# Each use of scenes has seeds of its own, so that no scene serves two.
SEEDS = {"scenes": 0, "layouts": 1, "calibration": 2, "test": 3}


def scene_stages(use: str, data: Data | None, scenes: Scenes, kind: str, seed: int) -> list[Stage]:
    stages = []
    for part, first in enumerate(range(0, scenes.count, PART)):
        some = replace(scenes, count=min(PART, scenes.count - first))
        arguments = data, some, kind, seed * 10_000 + SEEDS[use] * 1000 + part
        stages.append(Stage(f"{use}-{part + 1}", networks.draw_scenes, arguments))
    return stages


def network_stages(plan: Plan, file: Path, data: Data) -> list[Stage]:
    """The longest chains come first. The last stage leaves a models folder."""
    scenes, seed = scene_stages("scenes", data, plan.scenes, "mixed", plan.seed), plan.seed
    recipe = recipe_for("detector", plan.detector.recipe, file)
    short = _with(recipe, steps=plan.detector.scout_steps)
    scout = Stage("scout", networks.train_alone, (short, data, scenes, None, seed))
    mined = Stage("decoys", networks.mine_decoys, (scout, data, scenes, plan.detector.mined))
    detector = Stage(
        "detector", networks.train_alone, (recipe, data, scenes, mined, seed + 1, scout)
    )
    chains = [
        _classifier_stages("tile", plan.tile, file, data, scenes, mined, seed),
        [detector],
        _classifier_stages("red", plan.red, file, data, scenes, None, seed),
        _classifier_stages("turn", plan.turn, file, data, scenes, None, seed),
    ]
    arguments = [chain[-1] for chain in chains], data, scenes, plan.tolerance / 100
    trained = [stage for chain in chains for stage in chain]
    return [*scenes, scout, mined, *trained, Stage("export", networks.export, arguments)]


def _classifier_stages(
    role: str,
    plan: Classifier,
    file: Path,
    data: Data,
    scenes: list[Stage],
    mined: Stage | None,
    seed: int,
) -> list[Stage]:
    recipe = _with(recipe_for(role, plan.recipe, file), indexed=plan.indexed)
    teacher = None
    if plan.teacher:
        tuned = _with(recipe_for(role, plan.teacher, file), indexed=plan.indexed)
        teacher = Stage(f"{role}-teacher", networks.train_alone, (tuned, data, scenes, mined, seed))
    short, given = _with(recipe, steps=plan.trial_steps), (data, scenes, mined, teacher)
    trial = Stage(f"{role}-trial", networks.try_methods, (short, plan, *given, seed + 1))
    final = Stage(role, networks.train_winner, (recipe, plan.alpha, *given, trial, seed + 2))
    return [*([teacher] if teacher else []), trial, final]


def _with(recipe: Recipe, **changes: float) -> Recipe:
    return replace(recipe, training=replace(recipe.training, **changes))  # type: ignore[arg-type]
