"""From a models folder to the module of each runtime."""

from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from mjbuild.compiler.check import check_module, run_trials
from mjbuild.compiler.emit import Network
from mjbuild.compiler.lower import lower
from mjbuild.compiler.module import Module, build_module
from mjmodels.errors import RefusedError
from mjmodels.manifest import Manifest


def compile_models(manifest: Manifest, folder: Path) -> Module:
    """Compiles the int8 graphs, and refuses a module that disagrees with onnxruntime."""
    graphs = {
        role: [read_graph(folder / member.int8.file) for member in entry.members]
        for role, entry in manifest.models.items()
    }
    networks = {
        role: Network([lower(graph) for graph in graphs[role]], entry.input.get("size"))
        for role, entry in manifest.models.items()
    }
    module = build_module(networks)
    check_module(module, manifest, graphs)
    return module


def sampler_for(manifest: Manifest, folder: Path) -> Module:
    """A module without networks, for fp32 graphs that onnxruntime is seen to run."""
    for role, entry in manifest.models.items():
        run_trials(role, entry, [read_graph(folder / member.fp32.file) for member in entry.members])
    return build_module({})


def read_graph(path: Path) -> onnx.ModelProto:
    try:
        # From bytes, so that a graph cannot name other files as its data.
        model = onnx.load_from_string(path.read_bytes())
        onnx.checker.check_model(model)
    except (DecodeError, onnx.checker.ValidationError) as error:
        reason = str(error).splitlines()[0]
        raise RefusedError(f"{path} is not a valid ONNX graph: {reason}") from error
    return model
