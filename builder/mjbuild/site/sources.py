"""The project's own files that a site depends on."""

import os
from collections.abc import Iterator
from pathlib import Path

import mjbuild
import mjmodels
import mjscoring
from mjbuild.node.process import PWA

# Each folder by its place in the repository, wherever it is installed.
FOLDERS = {
    "builder/mjbuild": Path(mjbuild.__file__).parent,
    "models/mjmodels": Path(mjmodels.__file__).parent,
    "pwa": PWA,
    "scoring/mjscoring": Path(mjscoring.__file__).parent,
}
# A build hashes the weights that it is given, which need not be the released ones. In a wheel,
# "app" is where `pwa` lies.
SKIPPED_FOLDERS = {"__pycache__", "app", "node_modules", "tests", "weights"}


def source_paths() -> Iterator[Path]:
    return (path for _, path in _sources())


def read_sources() -> dict[str, bytes]:
    """Each file's content by its name in the repository."""
    return {name: path.read_bytes() for name, path in _sources()}


def _sources() -> Iterator[tuple[str, Path]]:
    for place, top in FOLDERS.items():
        for parent, folders, files in os.walk(top):
            folders[:] = sorted(name for name in folders if _is_source(name))
            for path in (Path(parent, name) for name in sorted(files) if _is_source(name)):
                yield f"{place}/{path.relative_to(top).as_posix()}", path


def _is_source(name: str) -> bool:
    return not name.startswith(".") and name not in SKIPPED_FOLDERS
