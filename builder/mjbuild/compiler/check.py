"""Holds the compiled networks to what onnxruntime computes from the same int8 graphs."""

from collections.abc import Mapping, Sequence

import numpy as np
import onnx

from mjbuild.compiler.module import Module
from mjbuild.compiler.probe import Call, run_networks
from mjbuild.compiler.reference import predictor
from mjmodels.arrays import Floats
from mjmodels.errors import RefusedError
from mjmodels.manifest import Entry, Manifest

# Root-mean-square difference over the root mean square of the outputs. Our sums are exact and
# onnxruntime's are float, so a value near a tie may round the other way, and that spreads.
TOLERANCE = 0.02
PICTURES = 6


def check_module(
    module: Module, manifest: Manifest, graphs: Mapping[str, Sequence[onnx.ModelProto]]
) -> dict[str, float]:
    """The difference for each model. One above the tolerance is refused."""
    differences = {}
    for role, entry in manifest.models.items():
        trials = run_trials(role, entry, graphs[role])
        calls = [Call(role, picture, output.shape) for picture, output in trials]
        ours = np.concatenate([output.ravel() for output in run_networks(module, calls)])
        theirs = np.concatenate([output.ravel() for _, output in trials])
        differences[role] = float(np.linalg.norm(ours - theirs) / (np.linalg.norm(theirs) + 1e-9))
        if not differences[role] <= TOLERANCE:
            raise RefusedError(
                f"the compiled {role} model differs from onnxruntime by {differences[role]:.1%}, "
                f"and {TOLERANCE:.0%} is allowed; `--runtime onnxruntime` runs it uncompiled"
            )
    return differences


def run_trials(
    role: str, entry: Entry, members: Sequence[onnx.ModelProto]
) -> list[tuple[Floats, Floats]]:
    """Pictures, and onnxruntime's mean output for each. Refuses graphs that the entry misfits."""
    pictures = trial_pictures(entry)
    try:
        results = [[run(one[None])[0] for one in pictures] for run in map(predictor, members)]
    except Exception as error:  # onnxruntime's errors have no narrower base.
        reason = " ".join(str(error).split())
        raise RefusedError(f"the {role} model cannot run on its input: {reason}") from error
    trials = []
    for picture, *outputs in zip(pictures, *results, strict=True):
        wanted = _output_shape(entry, picture)
        if wrong := {output.shape for output in outputs} - {wanted}:
            raise RefusedError(
                f"the {role} model gives an output of shape {wrong.pop()}, "
                f"but its manifest entry describes {wanted}"
            )
        trials.append((picture, np.mean(outputs, axis=0)))
    return trials


def _output_shape(entry: Entry, picture: Floats) -> tuple[int, ...]:
    cells = picture.shape[1:] if "stride" in entry.input else ()
    return len(entry.classes), *(side // entry.input["stride"] for side in cells)


def trial_pictures(entry: Entry) -> list[Floats]:
    """Patches of colour at several scales, in the range of the model's inputs."""
    random = np.random.default_rng(0)
    pictures = []
    for index in range(PICTURES):
        if "size" in entry.input:
            height = width = entry.input["size"]
        else:
            height, width = (entry.input["multiple"] * n for n in (1 + index, 7 - index))
        coarse = random.random((entry.input["channels"], height, width))
        patch = 2 + 2 * index
        picture = coarse[:, np.arange(height) // patch][:, :, np.arange(width) // patch]
        if entry.normalisation["kind"] != "unit":
            picture = 2.0 * picture - 1.0
        pictures.append(picture.astype(np.float32))
    return pictures
