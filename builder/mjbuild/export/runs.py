"""Exports trained runs into a models folder, all of them or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from onnx import ModelProto
from safetensors.torch import save
from torch import nn

from mjbuild.compiler.models import read_graph
from mjbuild.compiler.reference import predictor
from mjbuild.export.folder import NewMember, Stored, current_models, install
from mjbuild.export.quantise import quantise
from mjbuild.export.to_onnx import to_onnx
from mjmodels.errors import RefusedError
from mjmodels.inputs import input_entry, normalisation
from mjmodels.manifest import Entry
from mjmodels.recipe import ClassifierSpec, NanoDetSpec, Recipe
from mjmodels.runs import load_run
from mjmodels.thresholds import DEFAULT_THRESHOLDS
from mjmodels.training.checks import CheckSet, check_set
from mjmodels.training.teachers import check_teachers

# Batches on which onnxruntime is compared with PyTorch.
AGREEMENT_BATCHES = 2


@dataclass(frozen=True)
class Report:
    run: Path
    role: str
    fp32_accuracy: float
    int8_accuracy: float
    # Of the int8 model that the role had before, if it had one.
    replaced_accuracy: float | None = None


def export_runs(
    runs: Sequence[Path],
    data: Sequence[Path],
    out: Path,
    tolerance: float,
    on_checked: Callable[[Report], None] = lambda report: None,
) -> None:
    """The runs of a role become its members, in place of those it had."""
    current = current_models(out)
    loaded = {run: load_run(run) for run in runs}
    entries: dict[str, Entry] = {}
    for run, (recipe, _) in loaded.items():
        if isinstance(recipe.network, NanoDetSpec):
            raise RefusedError(f"{run}: NanoDet is only for timing; the reader cannot use it")
        if isinstance(recipe.network, ClassifierSpec) and recipe.network.backbone:
            raise RefusedError(f"{run}: the app cannot run a backbone; use it as a --teacher")
        check_teachers(run)
        kept = current.get(recipe.role)
        own = kept.entry.thresholds if kept and kept.folder == out else {}
        thresholds = {**DEFAULT_THRESHOLDS[recipe.role], **own}
        entry = Entry((), input_entry(recipe), normalisation(recipe), recipe.classes, thresholds)
        if entries.setdefault(recipe.role, entry) != entry:
            raise RefusedError(
                f"{run} takes another input than the {recipe.role} run before it, "
                "so they cannot be one ensemble"
            )
    members = []
    for run, (recipe, network) in loaded.items():
        checks = check_set(recipe, list(data))
        member, report = export_run(run, recipe, network, checks, tolerance)
        if replaced := current.get(recipe.role):
            report = replace(report, replaced_accuracy=_accuracy_of(replaced, checks))
        members.append(member)
        on_checked(report)
    install(out, current, entries, members)


def export_run(
    run: Path, recipe: Recipe, network: nn.Module, checks: CheckSet, tolerance: float
) -> tuple[NewMember, Report]:
    fp32 = to_onnx(recipe, network, checks.calibration[:AGREEMENT_BATCHES])
    int8 = quantise(fp32, checks.calibration)
    before, after = (checks.accuracy(predictor(graph)) for graph in (fp32, int8))
    if not before - after <= tolerance:
        raise RefusedError(
            f"{run}: int8 takes the accuracy from {before:.2%} to {after:.2%}, "
            f"and may cost {100 * tolerance:g} points at most"
        )
    return new_member(recipe, network, fp32, int8), Report(run, recipe.role, before, after)


def _accuracy_of(model: Stored, checks: CheckSet) -> float | None:
    """None where its files are lost or damaged, which must not keep it from being replaced."""
    try:
        graphs = [read_graph(model.folder / member.int8.file) for member in model.entry.members]
    except OSError, RefusedError:
        return None
    members = [predictor(graph) for graph in graphs]
    return checks.accuracy(lambda x: np.mean([run(x) for run in members], 0), model.entry)


def new_member(recipe: Recipe, network: nn.Module, fp32: ModelProto, int8: ModelProto) -> NewMember:
    return NewMember(
        role=recipe.role,
        recipe=recipe.name,
        weights=save({name: t.contiguous() for name, t in network.state_dict().items()}),
        fp32=fp32.SerializeToString(),
        int8=int8.SerializeToString(),
        toml=recipe.text.encode(),
    )
