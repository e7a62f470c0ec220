"""Reads a study file: which variants to train, on what, and which to compare."""

import dataclasses
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError
from mjmodels.manifest import RELEASED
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
from mjmodels.runs import trained_networks
from mjmodels.study.metrics import FIGURE_NAMES
from mjmodels.study.tables import Claim, Data, StudyFile, Variant
from mjmodels.training.teachers import require_same_view

STUDIES = RECIPES / "studies"
MUTUAL = ("", "pairwise", "mean")
MOST_SEEDS = 100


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
    # For each variant that is a models folder, that folder.
    folders: dict[str, Path]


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
    folders: dict[str, Path] = {}
    for variant in _with_outside_teachers(file.variant, path.parent):
        try:
            _check(variant, variants)
            if variant.models:
                folders[variant.name] = _folder(path.parent, variant.models)
                own = _stored_recipes(folders[variant.name], variant.role)
            else:
                own = tuple(_recipe(path.parent, name, variant, file) for name in variant.recipes)
            students = own or recipes[variant.source]
            if variant.recipes and len({recipe.training for recipe in own}) > 1:
                raise ValueError("a pretrained network needs a variant of its own")
            for other in (*students, *recipes.get(variant.teacher, ())):
                require_same_view(students[0], other, other.name)
        except (ValueError, RefusedError) as error:
            raise ValueError(f"variant {variant.name}: {error}") from error
        variants[variant.name], recipes[variant.name] = variant, students
    for variant in file.variant:
        _check_comparisons(variant.name, variant.against, recipes)
    for claim in file.claim:
        _check_claim(claim, recipes)
    return Study(
        path.stem, file.seeds, file.training, file.data, variants, recipes, file.claim, folders
    )


def _with_outside_teachers(variants: Sequence[Variant], beside: Path) -> Iterator[Variant]:
    """A teacher that is a folder becomes a variant, so that it is measured too."""
    names = {variant.name for variant in variants}
    for variant in variants:
        teacher = variant.teacher
        if teacher and teacher not in names and _folder(beside, teacher).is_dir():
            role = _load(beside, variant.recipes[0]).role if variant.recipes else variant.role
            variant = dataclasses.replace(variant, teacher=f"{variant.name}-teacher")
            yield Variant(variant.teacher, models=teacher, role=role)
        yield variant


def _folder(beside: Path, name: str) -> Path:
    return RELEASED if name == "released" else beside / name


def _stored_recipes(folder: Path, role: str) -> tuple[Recipe, ...]:
    if role not in FIGURE_NAMES:
        raise ValueError(f"role must be {' or '.join(FIGURE_NAMES)}")
    recipes = tuple(recipe for recipe, _ in trained_networks(folder, role))
    if recipes[0].role != role:
        raise ValueError(f"{folder} is a run for {recipes[0].role}, not for {role}")
    return recipes


def _check(variant: Variant, earlier: dict[str, Variant]) -> None:
    if not re.fullmatch(r"[a-z0-9]+([._-][a-z0-9]+)*", variant.name):
        raise ValueError("a name becomes a folder: join a-z and 0-9 with '-', '_' or '.'")
    if variant.name in earlier:
        raise ValueError("the name is used twice")
    if (
        sum(map(bool, (variant.recipes, variant.models, variant.ensemble_of, variant.average_of)))
        != 1
    ):
        raise ValueError("give one of recipes, models, ensemble_of and average_of")
    if not variant.recipes and (variant.mutual or variant.teacher or variant.size or variant.batch):
        raise ValueError("mutual, teacher, size and batch need recipes")
    if variant.mutual not in MUTUAL:
        raise ValueError('mutual must be "pairwise" or "mean"')
    if variant.mutual and len(variant.recipes) < 2:
        raise ValueError("mutual learning needs two recipes or more")
    if variant.alpha > 1:
        raise ValueError("alpha must be from 0 to 1")
    if not 0 < variant.length <= 100:
        raise ValueError("length must be above 0, and 100 at most")
    source = earlier.get(variant.source)
    if variant.source and not (source and (source.recipes or (variant.teacher and source.models))):
        also = " or models, or else a models folder" if variant.teacher else ""
        raise ValueError(f"{variant.source} must be a variant above it that has recipes{also}")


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


def _load(beside: Path, name: str) -> Recipe:
    return load_recipe(name if name in recipe_names() else beside / name)


def _recipe(beside: Path, name: str, variant: Variant, file: StudyFile) -> Recipe:
    recipe = _load(beside, name)
    if not isinstance(recipe.network, ClassifierSpec) or recipe.role not in FIGURE_NAMES:
        raise ValueError(f"{name} is no classifier of tiles or of red fives")
    size = variant.size or getattr(file.sizes, recipe.role) or recipe.network.size
    batch = variant.batch or file.training.batch
    steps = max(int(variant.length * file.training.steps * file.training.batch / batch), 1)
    training = dataclasses.replace(file.training, batch=batch, steps=steps)
    if recipe.network.backbone:
        # A rate that suits a new network would undo what a pretrained one knows.
        own = recipe.training
        training = dataclasses.replace(training, learning_rate=own.learning_rate, muon=own.muon)
    network = dataclasses.replace(recipe.network, size=size, illegible=file.illegible)
    return rewritten(recipe, network, training)
