"""The files that a runtime fetches, made from a models folder and cached by content."""

import shutil
from importlib.metadata import version
from pathlib import Path

from mjbuild.files.cache import cached_folder
from mjmodels import manifest as manifests
from mjmodels.errors import RefusedError
from mjmodels.files import content_key
from mjmodels.manifest import Manifest

RUNTIMES = ("compiled", "onnxruntime")


def write_runtime(models_dir: Path, runtime: str, out: Path) -> None:
    """Checks the models folder, and writes into `out` all that the runtime will read."""
    if runtime not in RUNTIMES:
        raise RefusedError(f"no runtime {runtime}: choose {' or '.join(RUNTIMES)}")
    manifest = manifests.load(models_dir)
    module = _cached_module(manifest, models_dir, runtime)
    out.mkdir(parents=True, exist_ok=True)
    shutil.copy(module / "kernels.wasm", out)
    if runtime == "compiled":
        shutil.copy(module / "weights.bin", out)
    else:
        # Under Node, this file is what marks a folder as compiled.
        (out / "weights.bin").unlink(missing_ok=True)
        for entry in manifest.models.values():
            for member in entry.members:
                shutil.copyfile(models_dir / member.fp32.file, out / member.fp32.file)
    shutil.copyfile(manifests.reader_file(models_dir), out / "reader.json")
    manifests.write(manifest, out)


def _cached_module(manifest: Manifest, models_dir: Path, runtime: str) -> Path:
    """Only a module that has passed its check enters the cache."""
    compiler = Path(__file__).parent
    sources = sorted([*compiler.glob("*.py"), *compiler.glob("kernels/*.h")])
    networks = Manifest(manifest.models).to_json()
    described = [text.encode() for text in (networks, runtime, version("ziglang"))]

    def fill(folder: Path) -> None:
        # Imported here because onnxruntime takes longer to load than a cached build to copy.
        from mjbuild.compiler.models import compile_models, sampler_for

        build = compile_models if runtime == "compiled" else sampler_for
        build(manifest, models_dir).write(folder)

    return cached_folder("wasm", content_key([*described, *map(Path.read_bytes, sources)]), fill)
