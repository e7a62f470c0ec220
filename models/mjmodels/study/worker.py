"""Trains and measures the variants of one seed that take the same crops."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from mjmodels.inputs import input_entry
from mjmodels.nets.build import for_export
from mjmodels.recipe import Recipe
from mjmodels.runs import load_run
from mjmodels.study import data
from mjmodels.study.design import Study
from mjmodels.study.held_aside import HeldAsideCrops
from mjmodels.study.results import read_result, run_folders, write_result
from mjmodels.training.averaging import averaged_network
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.dataset import Dataset
from mjmodels.training.loop import train_side_by_side
from mjmodels.training.methods import ensemble
from mjmodels.training.teachers import check_teachers


@dataclass(frozen=True)
class Job:
    seed: int
    # In the study's order, so that a variant's source comes before it.
    variants: tuple[str, ...]


def _view(recipe: Recipe) -> str:
    return repr((recipe.role, input_entry(recipe)))


def jobs_left(study: Study, out: Path) -> list[Job]:
    """Seed by seed, so that a study that is cut short has whole pairs."""
    groups: dict[tuple[int, str], list[str]] = defaultdict(list)
    for seed in range(study.seeds):
        for name, recipes in study.recipes.items():
            if read_result(study, out, seed, name) is None:
                groups[seed, _view(recipes[0])].append(name)
    return [Job(seed, tuple(names)) for (seed, _), names in groups.items()]


class Worker:
    def __init__(
        self, study: Study, folders: data.Folders, out: Path, device: torch.device, graphs: bool
    ) -> None:
        self.study, self.out, self.device = study, out, device
        self.graphs = graphs
        self.photos, self.test_photos = data.load(study, folders)
        # Cutting crops takes longer than a short run, so they are kept from job to job.
        self._crops: dict[str, tuple[Dataset, HeldAsideCrops]] = {}
        self._answers: dict[str, list[Tensor]] = {}

    def do(self, job: Job, say: Callable[[str], None]) -> None:
        waiting = list(job.variants)
        self._answers.clear()
        while waiting:
            ready = [name for name in waiting if self.study.variants[name].source not in waiting]
            waiting = [name for name in waiting if name not in ready]
            for name in self._finished(job.seed, ready):
                self._measure(job.seed, name)
                say(f"seed {job.seed}: {name}")

    def cohorts(self, seed: int, name: str) -> list[Cohort]:
        variant, recipes = self.study.variants[name], self.study.recipes[name]
        runs = run_folders(self.study, self.out, seed, name)
        students = [Student(recipes[member], run, member) for member, run in enumerate(runs)]
        teachers = variant.teacher and run_folders(self.study, self.out, seed, variant.teacher)
        method = Method(variant.mutual == "mean", tuple(teachers or ()), variant.alpha)
        dataset, _ = self._crops_of(name)
        groups = [students] if variant.mutual else [[student] for student in students]
        return [Cohort(group, method, seed, dataset) for group in groups]

    def _finished(self, seed: int, names: Sequence[str]) -> Iterator[str]:
        """Trains those that share a batch size side by side, and yields each once it is done."""
        by_batch: dict[int, list[str]] = defaultdict(list)
        for name in names:
            if self.study.variants[name].recipes:
                by_batch[self.study.recipes[name][0].training.batch].append(name)
            else:
                yield name
        for together in by_batch.values():
            cohorts = [cohort for name in together for cohort in self.cohorts(seed, name)]
            train_side_by_side(cohorts, seed, lambda step, state: None, cuda_graphs=self.graphs)
            yield from together

    def _measure(self, seed: int, name: str) -> None:
        _, held_aside = self._crops_of(name)
        members = self.study.variants[name].ensemble_of
        asked = members or name
        if asked not in self._answers:
            self._answers[asked] = [
                held_aside.answers(for_export(n)) for n in self._networks(seed, asked)
            ]
        answers = [ensemble(self._answers[asked])] if members else self._answers[asked]
        write_result(self.study, self.out, seed, name, [held_aside.marks(a) for a in answers])

    def _networks(self, seed: int, name: str) -> Iterator[nn.Module]:
        variant, (dataset, _) = self.study.variants[name], self._crops_of(name)
        runs = run_folders(self.study, self.out, seed, variant.average_of or name)
        for recipe, run in zip(self.study.recipes[name], runs, strict=True):
            check_teachers(run)
            if variant.average_of:
                yield averaged_network(recipe, run, variant.reach, dataset).cpu()
            else:
                yield load_run(run)[1]

    def _crops_of(self, name: str) -> tuple[Dataset, HeldAsideCrops]:
        recipe = self.study.recipes[name][0]
        if _view(recipe) not in self._crops:
            held_aside = HeldAsideCrops(
                recipe, self.test_photos, self.study.data.test_crops, self.device
            )
            self._crops[_view(recipe)] = Dataset(recipe, self.photos, self.device), held_aside
        return self._crops[_view(recipe)]
