"""CUDA graphs. A step of a small network is hundreds of tiny kernels, and launching them from
Python takes far longer than running them; a recorded step is launched in one call.
"""

from collections.abc import Callable

import torch
from torch import Tensor

# cuDNN and the optimiser set themselves up in the first steps, which must not be recorded.
EAGER_STEPS = 2


class Replayer:
    """Runs steps on a stream of its own, so that those of several networks overlap."""

    def __init__(self) -> None:
        self.stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        self.graph = torch.cuda.CUDAGraph()
        self.slots: list[Tensor] = []
        self.calls = 0

    def start(self, step: Callable[..., None], *arguments: Tensor) -> None:
        self.calls += 1
        self.slots = self.slots or [argument.clone() for argument in arguments]
        self.stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self.stream):
            for slot, argument in zip(self.slots, arguments, strict=True):
                slot.copy_(argument)
            if self.calls <= EAGER_STEPS:
                step(*self.slots)
                return
            if self.calls == EAGER_STEPS + 1:
                with torch.cuda.graph(self.graph, stream=self.stream):
                    step(*self.slots)
            self.graph.replay()

    def join(self) -> None:
        """Makes later work wait for the step. Its arguments must be kept until this call."""
        torch.cuda.current_stream().wait_stream(self.stream)
