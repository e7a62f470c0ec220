"""`mjbuild fetch`"""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TaskID, TextColumn

from mjbuild.fetch.models import MEGABYTE, fetch_models
from mjbuild.fetch.sources import parse_source


@click.command()
@click.argument("source")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="Where the models go: a new or empty folder, or a models folder to replace.",
)
@click.option(
    "--max-mb",
    type=click.IntRange(min=1),
    default=500,
    metavar="N",
    show_default=True,
    help="Refuse models that are larger than this together.",
)
def command(source: str, out: Path, max_mb: int) -> None:
    """Get a models folder from a URL, a Hugging Face repository or a path.

    Every file is checked against the hashes in the folder's manifest.json. The folder is written
    whole or not at all.

    \b
    Examples:
      mjbuild fetch https://example.org/our-tiles/ --out our-tiles
      mjbuild fetch hf:OWNER/NAME@REVISION --out our-tiles
      mjbuild fetch /media/stick/our-tiles --out our-tiles
    """
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

        def show(name: str, done: int, size: int | None) -> None:
            if name not in bars:
                bars[name] = progress.add_task(name, total=size)
            progress.update(bars[name], completed=done)

        total = fetch_models(parse_source(source), out, max_mb * MEGABYTE, show)
    click.echo(f"Fetched and checked {total / MEGABYTE:.1f} MB into {click.format_filename(out)}")
