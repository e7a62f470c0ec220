"""From C to wasm, with the Clang inside Zig."""

import os
import sys
import tempfile
from pathlib import Path

from mjbuild.node.process import run_tool

KERNELS = Path(__file__).parent / "kernels"
FLAGS = (
    "--target=wasm32-freestanding",
    # No more than Safari 16.5 runs; relaxed SIMD would also make results differ between phones.
    "-mcpu=mvp+simd128+bulk_memory+sign_ext+nontrapping_fptoint",
    *("-O2", "-g0", "-s", "-nostdlib", "-fno-builtin", "-fno-strict-aliasing"),
    # Strength reduction hides the constant offsets that wasm's loads carry for free.
    *("-mllvm", "-disable-lsr"),
    "-Wl,--no-entry",
    "-Wl,-z,stack-size=65536",
)


def compile_c(source: str) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "module.c").write_text(source, encoding="utf-8")
        command = [sys.executable, "-m", "ziglang", "cc", *FLAGS, f"-I{KERNELS}"]
        caches = {"ZIG_GLOBAL_CACHE_DIR": name, "ZIG_LOCAL_CACHE_DIR": name}
        arguments = ["module.c", "-o", "module.wasm"]
        run_tool("Compiling the wasm", command + arguments, cwd=folder, env=os.environ | caches)
        return (folder / "module.wasm").read_bytes()
