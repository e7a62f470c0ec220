"""What a site weighs, on the host and on the way to a phone."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from mjbuild.files.paths import list_files


@dataclass(frozen=True)
class FileSize:
    name: str
    stored: int
    gzipped: int


def measure(site: Path) -> list[FileSize]:
    """Every file, the largest download first. Level 6 is what hosts commonly compress with."""
    contents = ((name, (site / name).read_bytes()) for name in list_files(site))
    sizes = [FileSize(name, len(data), len(gzip.compress(data, 6))) for name, data in contents]
    return sorted(sizes, key=lambda size: (-size.gzipped, size.name))
