"""Exports trained runs into a models folder, all of them or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from onnx import ModelProto
from safetensors.torch import save
from torch import nn

from mjbuild.compiler.reference import predictor
from mjbuild.export.folder import NewMember, current_models, install
from mjbuild.export.quantise import quantise
from mjbuild.export.to_onnx import to_onnx
from mjmodels.errors import RefusedError
from mjmodels.inputs import input_entry, normalisation
from mjmodels.manifest import Entry
from mjmodels.recipe import NanoDetSpec, Recipe
from mjmodels.runs import load_run
from mjmodels.thresholds import DEFAULT_THRESHOLDS
from mjmodels.training.checks import CheckSet, check_set

# Batches on which onnxruntime is compared with PyTorch.
AGREEMENT_BATCHES = 2


@dataclass(frozen=True)
class Report:
    run: Path
    role: str
    fp32_accuracy: float
    int8_accuracy: float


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
        kept = current.get(recipe.role)
        thresholds = {**DEFAULT_THRESHOLDS[recipe.role], **(kept.entry.thresholds if kept else {})}
        entry = Entry((), input_entry(recipe), normalisation(recipe), recipe.classes, thresholds)
        if entries.setdefault(recipe.role, entry) != entry:
            raise RefusedError(
                f"{run} takes another input than the {recipe.role} run before it, "
                "so they cannot be one ensemble"
            )
    members = []
    for run, (recipe, network) in loaded.items():
        member, report = export_run(run, recipe, network, check_set(recipe, list(data)), tolerance)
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


def new_member(recipe: Recipe, network: nn.Module, fp32: ModelProto, int8: ModelProto) -> NewMember:
    return NewMember(
        role=recipe.role,
        recipe=recipe.name,
        weights=save({name: t.contiguous() for name, t in network.state_dict().items()}),
        fp32=fp32.SerializeToString(),
        int8=int8.SerializeToString(),
        toml=recipe.text.encode(),
    )
