"""A compiled module: the wasm and its weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mjbuild.compiler.emit import Network, emit
from mjbuild.compiler.toolchain import compile_c


@dataclass(frozen=True)
class Module:
    wasm: bytes
    weights: bytes

    def write(self, folder: Path) -> None:
        (folder / "kernels.wasm").write_bytes(self.wasm)
        (folder / "weights.bin").write_bytes(self.weights)


def build_module(networks: Mapping[str, Network]) -> Module:
    """Every module samples frames, even one without networks."""
    program = emit(networks)
    return Module(compile_c(program.source), program.weights)
