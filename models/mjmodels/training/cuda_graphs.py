"""Replays a whole training step as one CUDA graph. Launching its small kernels takes longer."""

from collections.abc import Callable

import torch

# The first steps make the optimisers' state and choose cuDNN's kernels, which a graph cannot do.
EAGER_STEPS = 3


class GraphedStep:
    """`step` must keep to one set of shapes, and must not read or copy between host and GPU."""

    def __init__(self, step: Callable[[], None]) -> None:
        self.step, self.calls = step, 0
        self.graph = torch.cuda.CUDAGraph()
        self.stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def __call__(self) -> None:
        self.calls += 1
        if self.calls <= EAGER_STEPS:
            self.stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self.stream):
                self.step()
            torch.cuda.current_stream().wait_stream(self.stream)
            return
        if self.calls == EAGER_STEPS + 1:
            with torch.cuda.graph(self.graph, stream=self.stream):
                self.step()
        self.graph.replay()
