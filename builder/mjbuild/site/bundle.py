"""Runs Vite on a copy of the app, in the cache folder where its packages are."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from mjbuild.files.cache import cache_dir
from mjbuild.node.process import node_executable, npm_project, run_tool
from mjmodels.errors import RefusedError

# The twin reads the rule data of the Python engine.
BUNDLED_FOLDERS = ("pwa/", "scoring/")


def check_cache_path() -> None:
    """Vite takes these characters in its folder's path for parts of a URL or of a pattern."""
    if found := set(str(cache_dir())) & set("#?*"):
        raise RefusedError(
            f"Vite cannot work in the cache folder {cache_dir()}, whose path has a {min(found)}"
            " in it: set MJBUILD_CACHE to another"
        )


def copy_app(sources: Mapping[str, bytes], folder: Path) -> Path:
    """Returns the copy of `pwa/`. It finds its packages if `folder` is below `npm_project()`."""
    for name, content in sources.items():
        if name.startswith(BUNDLED_FOLDERS):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return folder / "pwa"


def bundle_app(
    app: Path, public: Path, runtime: str, site: Mapping[str, object], out: Path
) -> None:
    """Writes the app into `out`, with the files of `public` copied in and precached."""
    vite = npm_project() / "node_modules" / "vite" / "bin" / "vite.js"
    run_tool(
        "Vite",
        [node_executable(), str(vite), "build", "--outDir", str(out), "--logLevel", "error"],
        cwd=app,
        env={
            **os.environ,
            "MJBUILD_PUBLIC": str(public),
            "MJBUILD_RUNTIME": runtime,
            "MJBUILD_SITE": json.dumps(site),
            "NODE_ENV": "production",
            "NO_COLOR": "1",
        },
    )
