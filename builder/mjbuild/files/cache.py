"""The user's cache folder, where everything that a build can make again is kept."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from mjmodels.errors import RefusedError


def cache_dir() -> Path:
    """`MJBUILD_CACHE`, or the platform's usual place."""
    folder = Path(os.environ.get("MJBUILD_CACHE") or platformdirs.user_cache_dir("mjbuild"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefusedError(
            f"cannot make the cache folder {folder} ({error.strerror}): set MJBUILD_CACHE"
        ) from error
    return folder.resolve()


def cached_folder(kind: str, key: str, fill: Callable[[Path], None], keep: int = 20) -> Path:
    """The folder that `fill` made for this key. The `keep` last used of a kind are kept."""
    shelf = cache_dir() / kind
    folder = shelf / key
    if not folder.exists():
        with work_folder(shelf / "work") as work:
            if not folder.exists():
                (work / key).mkdir()
                fill(work / key)
                made = [path for path in shelf.iterdir() if path.name != "work"]
                for unused in sorted(made, key=os.path.getmtime, reverse=True)[keep - 1 :]:
                    unused.rename(work / unused.name)
                (work / key).rename(folder)
    os.utime(folder)
    return folder


@contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """An empty folder in `parent`, for one process at a time. Clears what a killed one left.

    Its name is new each time, because a killed process's children may still be writing.
    """
    parent.mkdir(parents=True, exist_ok=True)
    with FileLock(parent / "lock"):
        for left in parent.glob("tmp*"):
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix="tmp", dir=parent) as folder:
            yield Path(folder)
