"""The stages of a release, and what each needs."""

from dataclasses import replace
from pathlib import Path

from mjbuild.release import measures, networks, reader
from mjbuild.release.networks import Data
from mjbuild.release.plan import Classifier, Plan, Scenes, recipe_for
from mjbuild.release.runner import Stage
from mjmodels.evaluation.suites import photo_suites
from mjmodels.recipe import Recipe

# Scenes are drawn in parts, so that a kill loses little and every core has some.
PART, LAYOUTS_IN_A_PART = 500, 4000
# Each use of scenes has seeds of its own, so that no scene serves two.
USES = (
    "scenes",
    "calibration",
    "spoiled",
    "walls",
    "test",
    "test-melds",
    "test-walls",
    "spoiled-walls",
)


def scene_stages(use: str, data: Data | None, scenes: Scenes, kind: str, seed: int) -> list[Stage]:
    stages = []
    for part, first in enumerate(range(0, scenes.count, PART)):
        some = replace(scenes, count=min(PART, scenes.count - first))
        arguments = data, some, kind, seed * 10_000 + USES.index(use) * 1000 + part
        stages.append(Stage(f"{use}-{part + 1}", networks.draw_scenes, arguments))
    return stages


def network_stages(plan: Plan, file: Path, data: Data) -> list[Stage]:
    """The longest chains come first. The last stage leaves a models folder."""
    scenes, seed = scene_stages("scenes", data, plan.scenes, "mixed", plan.seed), plan.seed
    recipe = _with(
        recipe_for("detector", plan.detector.recipe, file), **plan.detector.schedule.given
    )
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
    recipe = _with(recipe_for(role, plan.recipe, file), indexed=plan.indexed, **plan.schedule.given)
    teacher = None
    if plan.teacher:
        tuned = recipe_for(role, plan.teacher, file)
        tuned = _with(tuned, indexed=plan.indexed, **plan.teacher_schedule.given)
        teacher = Stage(f"{role}-teacher", networks.train_alone, (tuned, data, scenes, mined, seed))
    short, given = _with(recipe, steps=plan.trial_steps), (data, scenes, mined, teacher)
    tried = short, plan.methods, plan.alpha, *given, seed + 1
    trial = Stage(f"{role}-trial", networks.try_methods, tried)
    final = Stage(role, networks.train_winner, (recipe, plan.alpha, *given, trial, seed + 2))
    return [*([teacher] if teacher else []), trial, final]


def reader_stages(plan: Plan, data: Data, exported: Stage) -> list[Stage]:
    """The last stage leaves the finished models folder."""
    seen = [stage for stage in exported.needs if stage.action is networks.draw_scenes]
    seen = seen[: -(-plan.reader.scenes // PART)]
    graphs = [Stage(f"graphs-{s.name}", reader.collect_graphs, (exported, s)) for s in seen]
    graphs.append(Stage("graphs-photos", reader.collect_graphs, (exported, data)))
    for part, first in enumerate(range(0, plan.reader.layouts, LAYOUTS_IN_A_PART), 1):
        arguments = min(LAYOUTS_IN_A_PART, plan.reader.layouts - first), plan.seed * 10_000 + part
        graphs.append(Stage(f"layouts-{part}", reader.simulate_graphs, arguments))
    layout = Stage("layout", reader.train_layout, (exported, graphs, plan.reader.steps, plan.seed))
    # Spoiled hands and walls get extra scenes, since a threshold rests on their few errors.
    many = Scenes(plan.reader.calibration_scenes, plan.scenes.size)
    some = replace(many, count=-(-many.count // 8))
    unseen = [
        *scene_stages("calibration", None, many, "mixed", plan.seed),
        *scene_stages("spoiled", None, some, "obscured", plan.seed),
        *scene_stages("walls", None, some, "walls", plan.seed),
        *scene_stages("spoiled-walls", None, some, "obscured-walls", plan.seed),
    ]
    evidence = [Stage(f"evidence-{s.name}", reader.collect_evidence, (layout, s)) for s in unseen]
    calibrated = Stage("calibrate", reader.fit_calibrators, (layout, evidence, plan.reader))
    return [*graphs, layout, *unseen, *evidence, calibrated]


def measure_stages(
    plan: Plan, data: Data, finished: Stage
) -> tuple[list[Stage], dict[str, list[Stage]]]:
    """The stages that draw the scenes, and the parts of each measure."""
    drawn, found = [], {}
    for use, kind, suite, share in (
        ("test", "wins", "hands", 1),
        ("test-melds", "melds", "clips", 40),
        ("test-walls", "walls", "walls", 10),
    ):
        scenes = scene_stages(
            use, None, Scenes(-(-plan.measures.scenes // share), 1280), kind, plan.seed
        )
        if suite != "clips" or plan.measures.clips:
            drawn += scenes
            found[f"held-out {kind}: {suite}"] = [
                Stage(f"measure-{s.name}", measures.measure_scenes, (finished, s, suite))
                for s in scenes
            ]
    for folder, suites in photo_suites(data.path) if plan.measures.photos else ():
        for suite in suites:
            arguments = finished, data, folder.name, suite
            stage = Stage(f"measure-{folder.name}-{suite}", measures.measure_photos, arguments)
            found[f"photos/{folder.name}: {suite}"] = [stage]
    return drawn, found


def _with(recipe: Recipe, **changes: float) -> Recipe:
    return replace(recipe, training=replace(recipe.training, **changes))  # type: ignore[arg-type]
