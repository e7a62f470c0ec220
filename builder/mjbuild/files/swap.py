"""Replaces all that a folder holds. The folder itself stays, with its owner and mode."""

import ctypes
import json
import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from mjbuild.files.cache import cache_dir, work_folder
from mjbuild.files.paths import list_files, real_path
from mjmodels.errors import RefusedError
from mjmodels.files import content_key, write_atomically

# File managers drop these into any folder that they show. macOS adds `._NAME` on foreign disks.
LITTER = {".DS_Store", ".directory", "Thumbs.db", "desktop.ini"}
# A folder in the target, there only during an update. `NAMES` in it lists the old and new files,
# so that the next run knows them as ours if this one is killed half-way.
UPDATE, NAMES = ".mjbuild-update", "names.json"

OwnFiles = Callable[[Path], Collection[str]]


@contextmanager
def replacing(target: Path, own_files: OwnFiles) -> Iterator[Path]:
    """Yields an empty folder, whose files replace those of `target` if the block ends well.

    `own_files` names the files of an existing target that may be lost; any other is refused.
    """
    try:
        real = real_path(target)
        # One lock covers one key, so what is found under it was left by a killed run.
        key = content_key([os.fsencode(cache_dir()), os.fsencode(real)])
        beside = real.parent / f".mjbuild-{key}"
        with work_folder(cache_dir() / "outputs" / key) as new:
            shutil.rmtree(beside, ignore_errors=True)
            _old_files(target, own_files)
            _try_writing(real, key)
            yield new
            old = _old_files(target, own_files)
            real.mkdir(parents=True, exist_ok=True)
            with _stand_in(real, new, beside) as folder:
                _update(folder, old, new)
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        raise RefusedError(f"cannot write {target}: {error.strerror or error}{place}") from error


def _old_files(target: Path, own_files: OwnFiles) -> set[str]:
    if not target.exists():
        return set()
    if not target.is_dir():
        raise RefusedError(f"{target} is a file, not a folder")
    own = set(own_files(target))
    with suppress(OSError, ValueError, TypeError):
        own.update(json.loads((target / UPDATE / NAMES).read_bytes()))
    names = {name for name in list_files(target) if not name.startswith(f"{UPDATE}/")}
    for name in sorted(names - own):
        last = PurePosixPath(name).name
        if last not in LITTER and not last.startswith("._"):
            raise RefusedError(
                f"refusing to replace {target}: it holds {name}, which mjbuild did not put there."
                " Move that away, or choose another --out"
            )
    return names


def _try_writing(folder: Path, key: str) -> None:
    """Finds out now, and not after minutes of work, whether the folder can be written."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    probe = nearest / f".mjbuild-{key}"
    try:
        probe.mkdir(exist_ok=True)
        probe.rmdir()
    except OSError as error:
        raise OSError(error.errno, error.strerror) from error


def _update(folder: Path, old: set[str], new: Path) -> None:
    """All is copied before anything is replaced, so a full disk leaves the old files whole."""
    names, incoming = set(list_files(new)), folder / UPDATE / "files"
    shutil.rmtree(incoming, ignore_errors=True)
    try:
        _copy_files(new, incoming)
        write_atomically(folder / UPDATE / NAMES, json.dumps(sorted(old | names)).encode())
        # A file at the top, such as index.html or manifest.json, names the others: it comes last.
        for name in sorted(names, key=lambda name: (name in old, -name.count("/"), name)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (incoming / name).replace(folder / name)
    finally:
        shutil.rmtree(incoming, ignore_errors=True)
        with suppress(OSError):
            incoming.parent.rmdir()
    for name in old - names:
        (folder / name).unlink(missing_ok=True)
        for emptied in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):
                (folder / emptied).rmdir()
    shutil.rmtree(folder / UPDATE)


def _copy_files(source: Path, target: Path) -> None:
    """Without their modes, so that the copies take the permissions that `target` hands down."""
    target.mkdir(parents=True, exist_ok=True)
    for name in list_files(source):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


@contextmanager
def _stand_in(folder: Path, new: Path, beside: Path) -> Iterator[Path]:
    """Yields where `folder` is to be updated.

    Where the system can exchange two folders, it is moved aside and a copy of `new` takes its
    place for that time, so its path never shows a mixture of old and new files.
    """
    exchanged = False
    try:
        with suppress(OSError):
            beside.mkdir()
            shutil.copymode(folder, beside)
            _copy_files(new, beside)
            exchanged = _exchange(folder, beside)
        yield beside if exchanged else folder
    finally:
        if exchanged:
            _exchange(folder, beside)
        shutil.rmtree(beside, ignore_errors=True)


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
