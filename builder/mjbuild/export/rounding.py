"""Rounds weights to few levels, which deflate well, with as little harm to the outputs as can be.

Each weight's error is made up for by the weights that are still to be rounded (GPTQ; Frantar et
al., 2022), and what is left of the mean error by the bias (Nagel et al., 2019).
"""

import copy
from collections.abc import Sequence

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper

from mjbuild.compiler.symmetry import Symmetry, candidates
from mjbuild.export.moments import Moments, input_moments
from mjmodels.arrays import Floats

Doubles = NDArray[np.float64]

INT8_REACH = 127
# Stands in for the size of weights that are all zero.
TINY = 1e-12
# A filter's step, as a share of its root mean square, in a layer of `LARGE_LAYER` weights or more:
# about 4.3 bits a weight. That harms the outputs less than rounding the activations does.
COARSEST_STEP = 0.21
LARGE_LAYER = 36_000
# The same for a head, whose errors nothing makes up for: about 6.5 bits a weight.
HEAD_STEP = 1 / 16
# Of the inputs' mean variance. It keeps errors from being moved to inputs that calibration missed.
DAMPING = 0.02


def with_rounded_weights(
    model: onnx.ModelProto, batches: Sequence[Floats]
) -> tuple[onnx.ModelProto, dict[str, Floats]]:
    """A float copy to quantise, and the steps of which each convolution's filters are multiples."""
    convolutions = [node for node in model.graph.node if node.op_type == "Conv"]
    moments = iter(input_moments(model, convolutions, batches))
    model = copy.deepcopy(model)
    graph = model.graph
    constants = {item.name: numpy_helper.to_array(item) for item in graph.initializer}
    steps = {}

    def replace(node: onnx.NodeProto, index: int, values: Floats) -> None:
        name = f"{node.output[0]}_{index}"
        node.input[index : index + 1] = [name]
        graph.initializer.append(numpy_helper.from_array(values.astype(np.float32), name))

    for node in graph.node:
        if node.op_type == "Conv":
            filters = constants[node.input[1]].transpose(0, 2, 3, 1).astype(np.float64)
            rounded, step, shift = _round_filters(filters, next(moments))
            replace(node, 1, rounded.transpose(0, 3, 1, 2))
            replace(node, 2, (constants[node.input[2]] if node.input[2:] else 0) - shift)
            steps[node.input[1]] = step.astype(np.float32)
        elif node.op_type == "Gemm":
            replace(node, 1, _round_head(constants[node.input[1]]))
    drop_unused_constants(graph)
    return model, steps


def drop_unused_constants(graph: onnx.GraphProto) -> None:
    used = {source for node in graph.node for source in node.input}
    for constant in [item for item in graph.initializer if item.name not in used]:
        graph.initializer.remove(constant)


def _round_head(weights: Floats) -> Floats:
    """Small multiples of a power of two, as floats, end in two bytes of zeros."""
    step = 2.0 ** np.floor(np.log2(HEAD_STEP * max(np.sqrt(np.mean(weights**2)), TINY)))
    return np.asarray(np.round(weights / step).astype(int) * step, np.float32)


def _round_filters(filters: Doubles, moments: Moments) -> tuple[Doubles, Doubles, Doubles]:
    """The rounded filters, the step of each, and how far that moves the mean of its output."""
    symmetry = _symmetry(filters)
    turned = symmetry.turned(filters)
    turns = [np.arange(len(turned))]
    while len(turns) < symmetry.field // symmetry.step:
        turns.append(turns[-1][turned])
    # Only the originals are rounded, so that their turned copies stay copies.
    numbers = np.flatnonzero(np.arange(len(filters)) % symmetry.field < symmetry.step)
    originals = filters[numbers].reshape(len(numbers), -1)
    steps = _steps(originals)
    rounded, shifts = np.zeros_like(originals), np.zeros(len(numbers))
    for group, (mean, covariance) in enumerate(
        zip(moments.means, moments.covariances, strict=True)
    ):
        own = numbers * len(moments.means) // len(filters) == group
        shared = np.mean([covariance[np.ix_(turn, turn)] for turn in turns], 0)
        rounded[own] = _compensated(originals[own], steps[own], shared, moments.count)
        shifts[own] = (rounded - originals)[own] @ np.mean([mean[turn] for turn in turns], 0)

    def spread(copies: Sequence[Doubles]) -> Doubles:
        by_field = [each.reshape(len(filters) // symmetry.field, -1) for each in copies]
        return np.hstack(by_field).ravel()

    all_filters = spread([rounded[:, turn] for turn in turns]).reshape(filters.shape)
    return all_filters, spread([steps] * len(turns)), spread([shifts] * len(turns))


def _symmetry(filters: Doubles) -> Symmetry:
    noise = 1e-5 * np.abs(filters).max()
    return next(
        each
        for each in candidates(filters)
        if not (np.abs(each.differences(filters)[:, each.step :]) > noise).any()
    )


def _steps(filters: Doubles) -> Doubles:
    """A small layer's bits cost little, so each layer's noise is in proportion to its size."""
    share = COARSEST_STEP * min(1, filters.size / LARGE_LAYER) ** 0.5
    least = np.maximum(share * np.sqrt(np.mean(filters**2, 1)), np.abs(filters).max(1) / INT8_REACH)
    # Steps half an octave apart repeat, and so deflate.
    return np.asarray(2 ** (np.ceil(2 * np.log2(least.clip(TINY))) / 2))


def _compensated(filters: Doubles, steps: Doubles, covariance: Doubles, patches: int) -> Doubles:
    """Rounds the weights of the liveliest inputs first, while most others can still adjust."""
    size = len(covariance)
    damping = max(DAMPING, size / patches) * np.trace(covariance) / size or 1.0
    order = np.argsort(-np.diag(covariance), kind="stable")
    inverse = np.linalg.inv(covariance[np.ix_(order, order)] + damping * np.eye(size))
    factor = np.linalg.cholesky(inverse)
    weights = (filters[:, order] / steps[:, None]).T.copy()
    errors = np.zeros_like(weights)
    for index, wanted in enumerate(weights):
        wanted -= factor[index, :index] @ errors[:index]
        level = np.round(wanted).clip(-INT8_REACH, INT8_REACH)
        errors[index] = (wanted - level) / factor[index, index]
        weights[index] = level
    return np.asarray(weights.T[:, np.argsort(order)] * steps[:, None])
