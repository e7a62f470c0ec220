"""Paths as users give them. Where `pathlib` raises `RuntimeError` on a bad one, these do not."""

import os
from collections.abc import Iterator
from pathlib import Path

from mjmodels.errors import RefusedError


def real_path(path: Path) -> Path:
    """Absolute, with links followed. A loop of links is left for the next access to report."""
    return Path(os.path.realpath(path))


def expand_home(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError as error:
        raise RefusedError(f"{text} starts in the home folder of an unknown user") from error


def list_files(folder: Path) -> Iterator[str]:
    """Everything but folders below `folder`, as relative names with forward slashes."""
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield path.relative_to(folder).as_posix()
