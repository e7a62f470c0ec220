"""`mjbuild dist`"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mjbuild.cli.house_rules import rules_with_warnings
from mjbuild.cli.site_options import site_options
from mjbuild.site.build import build_site
from mjbuild.site.options import SiteOptions
from mjbuild.site.sizes import FileSize, measure


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="dist",
    metavar="DIR",
    show_default=True,
    help="Where the site goes: a new or empty folder, or an earlier build.",
)
@site_options
def command(out: Path, **options: Any) -> None:
    """Build the site, ready to upload to any static host.

    A build that fails or is stopped leaves the last site as it was.

    \b
    Examples:
      mjbuild dist
      mjbuild dist --out club-site --rules house.toml --models our-tiles
    """
    settings = SiteOptions(**options).settings()
    for source in settings.rule_sources():
        rules_with_warnings(source)
    build_site(out, settings, _shown)
    Console().print(_size_table(measure(out)))
    click.echo(f"The site is in {click.format_filename(out)}. `mjbuild serve` shows it.")


@contextmanager
def _shown(title: str) -> Iterator[None]:
    start = time.monotonic()
    click.echo(f"{click.format_filename(title)} ... ", nl=False)
    outcome = "failed"
    try:
        yield
        outcome = f"{time.monotonic() - start:.1f} s"
    finally:
        click.echo(outcome)


def _size_table(sizes: list[FileSize]) -> Table:
    table = Table(box=box.SIMPLE, show_footer=True)
    table.add_column("file", "total", overflow="fold")
    table.add_column("kB", _kilobytes(sum(size.stored for size in sizes)), justify="right")
    table.add_column("gzipped", _kilobytes(sum(size.gzipped for size in sizes)), justify="right")
    for size in sizes:
        table.add_row(Text(size.name), _kilobytes(size.stored), _kilobytes(size.gzipped))
    return table


def _kilobytes(size: int) -> str:
    return f"{size / 1000:,.1f}"
