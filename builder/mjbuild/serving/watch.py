"""Builds the site again whenever something that goes into it changes."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from mjbuild.site.options import SiteOptions
from mjbuild.site.sources import source_paths
from mjmodels.errors import RefusedError

Snapshot = dict[Path, tuple[int, int]]


def keep_built(site: Path, options: SiteOptions) -> None:
    """Builds now, and from then on in the background, for as long as this process lives."""

    def build() -> None:
        # In a process of its own, so that a change to the Python code counts too.
        arguments = ["dist", f"--out={site}", *options.arguments()]
        subprocess.run([sys.executable, "-P", "-m", "mjbuild", *arguments])

    def look() -> Snapshot:
        return snapshot(watched_paths(options))

    seen = look()
    build()
    threading.Thread(target=watch, args=(seen, look, build, threading.Event()), daemon=True).start()


def watch(
    seen: Snapshot,
    look: Callable[[], Snapshot],
    build: Callable[[], None],
    stop: threading.Event,
    seconds: float = 0.5,
) -> None:
    while not stop.wait(seconds):
        if (now := look()) != seen:
            seen = now
            build()


def watched_paths(options: SiteOptions) -> list[Path]:
    paths = [options.file, *source_paths()]
    # While the settings are broken, only mending them matters; the build says what is wrong.
    with suppress(RefusedError):
        settings = options.settings()
        paths += settings.models.glob("*")
        paths += [Path(name) for name in (settings.icon, *settings.rule_sources()) if name]
    return paths


def snapshot(paths: Iterable[Path]) -> Snapshot:
    found = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found
