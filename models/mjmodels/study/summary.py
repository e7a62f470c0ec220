"""From each seed's results to means, paired differences and the compute that was spent."""

import statistics
from dataclasses import dataclass
from pathlib import Path

from mjmodels.nets.build import cost
from mjmodels.recipe import Recipe
from mjmodels.study.design import Study
from mjmodels.study.metrics import Figures
from mjmodels.study.results import read_result, run_folders
from mjmodels.study.statistics import Estimate, estimate
from mjmodels.training.checkpoint import read_history

# A step is a forward pass and a backward pass of twice its cost.
PASSES_A_STEP = 3


@dataclass(frozen=True)
class Outcome:
    name: str
    role: str
    # Of training all its students, with the teachers or members that it needs.
    training_multiply_adds: int
    # Of one crop in the app.
    multiply_adds: int
    # A variant of several students counts as their mean.
    by_seed: dict[int, Figures]
    figures: dict[str, Estimate]
    # This variant less each that it is compared with, over the seeds that both have finished.
    differences: dict[str, dict[str, Estimate]]
    # Each checkpoint's step, and the mean validation accuracy of all the students that it trained.
    curve: dict[int, float]


def summarise(study: Study, out: Path) -> list[Outcome]:
    """The variants that have finished a seed."""
    measured = {name: _by_seed(study, out, name) for name in study.variants}
    return [
        Outcome(
            name=name,
            role=study.recipes[name][0].role,
            training_multiply_adds=training_multiply_adds(study, name),
            multiply_adds=sum(cost(recipe).multiply_adds for recipe in shipped(study, name)),
            by_seed=measured[name],
            figures=_estimates(list(measured[name].values())),
            differences={
                other: paired(measured[name], measured[other])
                for other in variant.against
                if measured[name].keys() & measured[other].keys()
            },
            curve=_curve(study, out, name, list(measured[name])) if variant.recipes else {},
        )
        for name, variant in study.variants.items()
        if measured[name]
    ]


def shipped(study: Study, name: str) -> tuple[Recipe, ...]:
    """The networks that an app would run: all of an ensemble, or else the first student."""
    variant = study.variants[name]
    return study.recipes[name] if variant.ensemble_of or variant.models else study.recipes[name][:1]


def paired(ours: dict[int, Figures], theirs: dict[int, Figures]) -> dict[str, Estimate]:
    pairs = [(ours[seed], theirs[seed]) for seed in ours if seed in theirs]
    return _estimates([{key: a[key] - b[key] for key in a if key in b} for a, b in pairs])


def training_multiply_adds(study: Study, name: str) -> int:
    variant, recipes = study.variants[name], study.recipes[name]
    inherited = training_multiply_adds(study, variant.source) if variant.source else 0
    if not variant.recipes:
        return inherited
    students = sum(cost(recipe).multiply_adds for recipe in recipes)
    teaching = sum(cost(recipe).multiply_adds for recipe in study.recipes.get(variant.teacher, ()))
    crops = recipes[0].training.steps * recipes[0].training.batch
    # Peers but the last answer a second time, once updated.
    again = sum(cost(recipe).multiply_adds for recipe in recipes[:-1]) if variant.mutual else 0
    return inherited + crops * (PASSES_A_STEP * students + again + teaching)


def _curve(study: Study, out: Path, name: str, seeds: list[int]) -> dict[int, float]:
    histories = [read_history(run) for seed in seeds for run in run_folders(study, out, seed, name)]
    return {
        int(entries[0]["step"]): statistics.fmean(entry["accuracy"] for entry in entries)
        for entries in zip(*histories, strict=True)
    }


def _by_seed(study: Study, out: Path, name: str) -> dict[int, Figures]:
    results = {seed: read_result(study, out, seed, name) for seed in range(study.seeds)}
    return {
        seed: {key: statistics.fmean(student[key] for student in students) for key in students[0]}
        for seed, students in results.items()
        if students
    }


def _estimates(rows: list[Figures]) -> dict[str, Estimate]:
    return {key: estimate([row[key] for row in rows]) for key in rows[0]} if rows else {}
