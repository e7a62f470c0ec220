"""The user's cache folder, where everything that a build can make again is kept."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

from mjbuild.files.paths import expand_home, list_files, real_path
from mjmodels.errors import RefusedError
from mjmodels.files import file_hash, write_atomically


def cache_dir() -> Path:
    """`MJBUILD_CACHE`, or the platform's usual place."""
    folder = expand_home(os.environ.get("MJBUILD_CACHE") or platformdirs.user_cache_dir("mjbuild"))
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return real_path(folder)


def cached_folder(
    kind: str,
    key: str,
    fill: Callable[[Path], None],
    keep: int = 20,
    by_size: bool = False,
) -> Path:
    """The folder that `fill` made for this key. The `keep` last used of a kind are kept.

    Cleaners take single files out of caches, so a folder that has changed is made again.
    `by_size` compares only the sizes of its files, and not their hashes.
    """
    shelf = cache_dir() / kind
    folder = shelf / key
    if not _is_whole(folder, by_size):
        with work_folder(shelf / "work") as work:
            if not _is_whole(folder, by_size):
                new = work / "new"
                new.mkdir()
                fill(new)
                contents = _contents(new, list_files(new), by_size)
                others = [path for path in shelf.iterdir() if path.name not in ("work", key)]
                others.sort(key=os.path.getmtime, reverse=True)
                for unused in filter(Path.exists, [folder, *others[keep - 1 :]]):
                    _record(unused).unlink(missing_ok=True)
                    unused.rename(work / f"old-{unused.name}")
                write_atomically(_record(folder), json.dumps(contents).encode())
                new.rename(folder)
    # A read-only cache still serves what it holds.
    with suppress(OSError):
        os.utime(folder)
    return folder


@contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """An empty folder in `parent`, for one process at a time. Clears what a killed one left.

    Its name is new each time, because a killed process's children may still be writing.
    """
    lock = FileLock(parent / "lock")
    with _writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        for left in parent.glob("tmp*"):
            shutil.rmtree(left, ignore_errors=True)
        with _writing(parent):
            temporary = tempfile.TemporaryDirectory(prefix="tmp", dir=parent)
        with temporary as folder:
            yield Path(folder)
    finally:
        lock.release()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefusedError(
            f"cannot write in the cache, at {folder} ({error.strerror}): "
            "set MJBUILD_CACHE to a folder that you can write in"
        ) from error


def _record(folder: Path) -> Path:
    return folder.parent / "work" / f"contents-{folder.name}.json"


def _contents(folder: Path, names: Iterable[str], by_size: bool) -> dict[str, int | str]:
    # Joining text is much faster than joining paths, and npm has 12,000 files.
    return {
        name: os.lstat(f"{folder}/{name}").st_size if by_size else file_hash(folder / name)
        for name in names
    }


def _is_whole(folder: Path, by_size: bool) -> bool:
    try:
        recorded = json.loads(_record(folder).read_bytes())
        return folder.is_dir() and bool(recorded == _contents(folder, recorded, by_size))
    except OSError, ValueError:
        return False
