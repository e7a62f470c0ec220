"""What a site weighs, on the host and on the way to a phone."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from mjbuild.files.swap import list_files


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


def size_table(sizes: list[FileSize]) -> Table:
    table = Table(box=box.SIMPLE, show_footer=True)
    table.add_column("file", "total", overflow="fold")
    table.add_column("kB", _kilobytes(sum(size.stored for size in sizes)), justify="right")
    table.add_column("gzipped", _kilobytes(sum(size.gzipped for size in sizes)), justify="right")
    for size in sizes:
        table.add_row(Text(size.name), _kilobytes(size.stored), _kilobytes(size.gzipped))
    return table


def _kilobytes(size: int) -> str:
    return f"{size / 1000:,.1f}"
