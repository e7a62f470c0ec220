"""Trains and measures the variants of one seed that take the same crops."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from mjmodels.inputs import input_entry
from mjmodels.nets.build import for_export
from mjmodels.recipe import Recipe, Training
from mjmodels.runs import load_network, trained_networks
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
        self._datasets: dict[str, Dataset] = {}
        self._test_crops: dict[str, HeldAsideCrops] = {}
        self._logits: dict[str, list[Tensor]] = {}

    def do(self, job: Job, say: Callable[[str], None]) -> None:
        waiting = list(job.variants)
        self._logits.clear()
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
        dataset = self._dataset(name)
        groups = [students] if variant.mutual else [[student] for student in students]
        return [Cohort(group, method, seed, dataset) for group in groups]

    def _finished(self, seed: int, names: Sequence[str]) -> Iterator[str]:
        """Trains those that share a schedule side by side, and yields each once it is done."""
        by_schedule: dict[Training, list[str]] = defaultdict(list)
        for name in names:
            if self.study.variants[name].recipes:
                by_schedule[self.study.recipes[name][0].training].append(name)
            else:
                yield name
        for together in by_schedule.values():
            cohorts = [cohort for name in together for cohort in self.cohorts(seed, name)]
            train_side_by_side(cohorts, seed, lambda step, state: None, cuda_graphs=self.graphs)
            yield from together

    def _measure(self, seed: int, name: str) -> None:
        variant, recipe = self.study.variants[name], self.study.recipes[name][0]
        if _view(recipe) not in self._test_crops:
            self._test_crops[_view(recipe)] = HeldAsideCrops(
                recipe, self.test_photos, self.study.data.test_crops, self.device
            )
        crops, source = self._test_crops[_view(recipe)], variant.ensemble_of or name
        if source not in self._logits:
            networks = self._networks(seed, source)
            self._logits[source] = [crops.logits(for_export(network)) for network in networks]
        logits = self._logits[source]
        logits = [ensemble(logits)] if variant.ensemble_of or variant.models else logits
        write_result(self.study, self.out, seed, name, [crops.measure(one) for one in logits])

    def _networks(self, seed: int, name: str) -> Iterator[nn.Module]:
        variant, recipe = self.study.variants[name], self.study.recipes[name][0]
        runs = run_folders(self.study, self.out, seed, variant.average_of or name)
        for member, run in enumerate(runs):
            check_teachers(run)
            if variant.average_of:
                own = self.study.recipes[name][member]
                yield averaged_network(own, run, variant.reach, self._dataset(name)).cpu()
            else:
                yield from (load_network(*stored) for stored in trained_networks(run, recipe.role))

    def _dataset(self, name: str) -> Dataset:
        recipe = self.study.recipes[name][0]
        if _view(recipe) not in self._datasets:
            self._datasets[_view(recipe)] = Dataset(recipe, self.photos, self.device)
        return self._datasets[_view(recipe)]
