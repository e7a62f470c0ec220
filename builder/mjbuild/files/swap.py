"""Replaces a folder whole: the new one is written beside it, and the two change places."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from mjbuild.files.cache import cache_dir
from mjmodels.errors import RefusedError
from mjmodels.files import content_key

# File managers drop these into any folder that they show.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}

OwnFiles = Callable[[Path], Collection[str]]


@contextmanager
def replacing(target: Path, own_files: OwnFiles) -> Iterator[Path]:
    """Yields an empty folder that becomes `target` if the block ends well.

    `own_files` names the files of an existing target that may be lost; any other is refused.
    """
    try:
        real = target.resolve()
        locks = cache_dir() / "locks"
        # One lock covers one work folder, so what is found there was left by a killed run.
        key = content_key([os.fsencode(locks), os.fsencode(real)])
        work = real.parent / f".mjbuild-{key}"
        new, old = work / "new", work / "old"
        with FileLock(locks / key):
            if old.exists() and not real.exists():
                old.rename(real)
            shutil.rmtree(work, ignore_errors=True)
            _refuse_foreign(target, own_files)
            new.mkdir(parents=True)
            try:
                yield new
                _refuse_foreign(target, own_files)
                _swap(new, real, old)
            finally:
                if real.exists() or not old.exists():
                    shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        raise RefusedError(f"cannot write {target}: {error.strerror or error}{place}") from error


def list_files(folder: Path) -> Iterator[str]:
    """Everything but folders below `folder`, as relative names with forward slashes."""
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield path.relative_to(folder).as_posix()


def _refuse_foreign(target: Path, own_files: OwnFiles) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise RefusedError(f"{target} is a file, not a folder")
    own = own_files(target)
    for name in list_files(target):
        if name not in own and Path(name).name not in LITTER:
            raise RefusedError(
                f"refusing to replace {target}: it holds {name}, which mjbuild did not put there."
                " Move that away, or choose another --out"
            )


def _swap(new: Path, target: Path, old: Path) -> None:
    if not target.exists():
        new.rename(target)
    elif not _exchange(new, target):
        # If we are killed between these two, the next run puts `old` back.
        target.rename(old)
        try:
            new.rename(target)
        except OSError:
            old.rename(target)
            raise


def _exchange(first: Path, second: Path) -> bool:
    """Makes two folders change places in one step, where the system can."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    working_folder, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(working_folder, one, working_folder, other, exchange)
    return hasattr(libc, "renamex_np") and not libc.renamex_np(one, other, exchange)
