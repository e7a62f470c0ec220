"""From PyTorch to a simplified fp32 ONNX graph that is known to compute the same."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
import onnx
import onnxsim
import torch
from torch import nn

from mjbuild.compiler.reference import predictor
from mjmodels.arrays import Floats
from mjmodels.errors import RefusedError
from mjmodels.inputs import example_shape
from mjmodels.nets.build import for_export
from mjmodels.recipe import DetectorSpec, NanoDetSpec, Recipe

OPSET = 17
# Of the largest output. Sums in another order move a float32 result by about a hundredth of this.
TOLERANCE = 1e-4


def to_onnx(recipe: Recipe, network: nn.Module, batches: Sequence[Floats]) -> onnx.ModelProto:
    """Refuses unless onnxruntime and the network as it was trained agree on the batches."""
    any_size = {2: "height", 3: "width"} if isinstance(recipe.network, DetectorSpec) else {}
    axes = {"input": {0: "batch", **any_size}, "output": {0: "batch"}}
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter needs no further package, and records no paths or stack traces.
        torch.onnx.export(
            for_export(network),
            (torch.zeros(example_shape(recipe)),),
            stream,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=OPSET,
            input_names=["input"],
            output_names=["output"],
            # NanoDet is deployed with fixed shapes, which spares it the nodes that compute them.
            dynamic_axes=None if isinstance(recipe.network, NanoDetSpec) else axes,
        )
    model: onnx.ModelProto = onnxsim.simplify(onnx.load_from_string(stream.getvalue()))[0]
    model.ClearField("metadata_props")
    check_agreement(recipe.name, model, network, batches)
    return model


def check_agreement(
    name: str, model: onnx.ModelProto, network: nn.Module, batches: Sequence[Floats]
) -> None:
    predict = predictor(model)
    for batch in batches:
        with torch.no_grad():
            expected = network.eval()(torch.from_numpy(batch)).numpy()
        difference = np.abs(predict(batch) - expected).max() / max(np.abs(expected).max(), 1)
        if not difference <= TOLERANCE:
            raise RefusedError(
                f"{name}: onnxruntime differs from PyTorch by {difference:.2g} of the largest "
                f"output; at most {TOLERANCE:g} is allowed"
            )
