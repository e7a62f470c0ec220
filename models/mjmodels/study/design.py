"""Reads a study file: which variants to train, on what, and which to compare."""

import dataclasses
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError
from mjmodels.recipe import (
    RECIPES,
    ClassifierSpec,
    Recipe,
    Training,
    from_table,
    load_recipe,
    recipe_names,
    rewritten,
)
from mjmodels.study.metrics import FIGURE_NAMES, WORST
from mjmodels.training.teachers import require_same_view

STUDIES = RECIPES / "studies"
MUTUAL = ("", "pairwise", "mean")
MOST_SEEDS = 100


@dataclass(frozen=True)
class Variant:
    name: str
    # One for each student. They train apart, unless `mutual` is "pairwise" or "mean" (DML_e).
    recipes: tuple[str, ...] = ()
    mutual: str = ""
    # A variant whose students, as an ensemble, teach these.
    teacher: str = ""
    alpha: float = 0.5
    # In place of the study's input size and batch. Every variant sees as many crops.
    size: int = 0
    batch: int = 0
    # Made from another variant's students, in place of training any.
    ensemble_of: str = ""
    average_of: str = ""
    # Checkpoints on each side of the selected one.
    reach: int = 2
    # The variants that it is compared with.
    against: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        """The variant that must be trained before it, if any."""
        return self.teacher or self.ensemble_of or self.average_of


@dataclass(frozen=True)
class Claim:
    text: str
    variant: str
    against: str
    figure: str = WORST
    # What the claim says of the variant's figure: "higher", "lower" or "alike".
    expect: str = "higher"


@dataclass(frozen=True)
class Data:
    scenes: int = 2500
    test_scenes: int = 700
    # Prefixes of the real tile sets, and the art, that nothing is trained or selected on.
    test_sets: tuple[str, ...] = ("kim-jp-redtray", "leo-jp")
    test_art: str = "martinpersson"
    test_crops: int = 4000


@dataclass(frozen=True)
class Sizes:
    """The input size of every recipe of a role; 0 leaves each its own."""

    tile: int = 0
    red: int = 0


@dataclass(frozen=True)
class StudyFile:
    seeds: int
    # Takes the place of each recipe's own table, so that all get one schedule.
    training: Training
    variant: tuple[Variant, ...]
    claim: tuple[Claim, ...] = ()
    sizes: Sizes = Sizes()
    data: Data = Data()


@dataclass(frozen=True)
class Study:
    name: str
    seeds: int
    training: Training
    data: Data
    variants: dict[str, Variant]
    # For each variant, the recipes of its students as they are trained.
    recipes: dict[str, tuple[Recipe, ...]]
    claims: tuple[Claim, ...]


def study_names() -> list[str]:
    return sorted(path.stem for path in STUDIES.glob("*.toml"))


def load_study(name_or_path: str, seeds: int | None = None, **overrides: int | None) -> Study:
    """`overrides` replace keys of the training table."""
    given: dict[str, Any] = {key: value for key, value in overrides.items() if value}
    known = name_or_path in study_names()
    path = STUDIES / f"{name_or_path}.toml" if known else Path(name_or_path)
    if not path.is_file():
        raise RefusedError(f"no study {name_or_path}: give a file, or {' or '.join(study_names())}")
    try:
        file = from_table(StudyFile, tomllib.loads(path.read_text(encoding="utf-8-sig")))
        training = dataclasses.replace(file.training, **given)
        return _resolved(
            path, dataclasses.replace(file, seeds=seeds or file.seeds, training=training)
        )
    except ValueError as error:
        raise RefusedError(f"{path}: {error}") from error


def _resolved(path: Path, file: StudyFile) -> Study:
    if not 1 <= file.seeds <= MOST_SEEDS:
        raise ValueError(f"seeds must be from 1 to {MOST_SEEDS}")
    if not file.variant:
        raise ValueError("a study needs a [[variant]]")
    variants: dict[str, Variant] = {}
    recipes: dict[str, tuple[Recipe, ...]] = {}
    for variant in file.variant:
        try:
            _check(variant, variants)
            own = tuple(_recipe(path.parent, name, variant, file) for name in variant.recipes)
            students = own or recipes[variant.source]
            for other in (*students, *recipes.get(variant.teacher, ())):
                require_same_view(students[0], other, other.name)
        except (ValueError, RefusedError) as error:
            raise ValueError(f"variant {variant.name}: {error}") from error
        variants[variant.name], recipes[variant.name] = variant, students
    for variant in file.variant:
        _check_comparisons(variant.name, variant.against, recipes)
    for claim in file.claim:
        _check_claim(claim, recipes)
    return Study(path.stem, file.seeds, file.training, file.data, variants, recipes, file.claim)


def _check(variant: Variant, earlier: dict[str, Variant]) -> None:
    if not re.fullmatch(r"[a-z0-9]+([._-][a-z0-9]+)*", variant.name):
        raise ValueError("a name becomes a folder: join a-z and 0-9 with '-', '_' or '.'")
    if variant.name in earlier:
        raise ValueError("the name is used twice")
    if sum(map(bool, (variant.recipes, variant.ensemble_of, variant.average_of))) != 1:
        raise ValueError("give one of recipes, ensemble_of and average_of")
    if not variant.recipes and (variant.mutual or variant.teacher or variant.size or variant.batch):
        raise ValueError("mutual, teacher, size and batch need recipes")
    if variant.mutual not in MUTUAL:
        raise ValueError('mutual must be "pairwise" or "mean"')
    if variant.mutual and len(variant.recipes) < 2:
        raise ValueError("mutual learning needs two recipes or more")
    if variant.alpha > 1:
        raise ValueError("alpha must be from 0 to 1")
    if variant.source and not (variant.source in earlier and earlier[variant.source].recipes):
        raise ValueError(f"{variant.source} must be a variant above it that has recipes")


def _check_comparisons(
    name: str, others: Sequence[str], recipes: dict[str, tuple[Recipe, ...]]
) -> None:
    for other in others:
        if other not in recipes or recipes[other][0].role != recipes[name][0].role:
            raise ValueError(f"variant {name}: {other} is no variant of the same role")


def _check_claim(claim: Claim, recipes: dict[str, tuple[Recipe, ...]]) -> None:
    if claim.variant not in recipes:
        raise ValueError(f"a claim names {claim.variant}, which is no variant")
    _check_comparisons(claim.variant, [claim.against], recipes)
    figures = FIGURE_NAMES[recipes[claim.variant][0].role]
    if claim.figure not in figures:
        raise ValueError(f"a claim's figure must be one of: {'; '.join(figures)}")
    if claim.expect not in ("higher", "lower", "alike"):
        raise ValueError('expect must be "higher", "lower" or "alike"')


def _recipe(folder: Path, name: str, variant: Variant, file: StudyFile) -> Recipe:
    recipe = load_recipe(name if name in recipe_names() else folder / name)
    if not isinstance(recipe.network, ClassifierSpec):
        raise ValueError(f"{name} is no classifier")
    size = variant.size or getattr(file.sizes, recipe.role) or recipe.network.size
    batch = variant.batch or file.training.batch
    steps = max(file.training.steps * file.training.batch // batch, 1)
    training = dataclasses.replace(file.training, batch=batch, steps=steps)
    return rewritten(recipe, dataclasses.replace(recipe.network, size=size), training)
