import json
from pathlib import Path

import click

from mjbuild.reading.scan import scan_photos
from mjbuild.reading.types import indicators_from_json, reading_from_json


@click.command()
@click.argument(
    "photos", nargs=-1, required=True, metavar="PHOTO...", type=click.Path(readable=False)
)
@click.option("--indicators", is_flag=True, help="Read a dead wall's face-up tiles, not a hand.")
@click.option("--json", "as_json", is_flag=True, help="Print one reading a line, as JSON.")
@click.option(
    "--draw",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each photo there with its boxes and names.",
)
@click.option(
    "--models",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A models folder.  [default: the released models]",
)
def command(
    photos: tuple[str, ...], indicators: bool, as_json: bool, draw: Path | None, models: Path | None
) -> None:
    """Read the hand in each photo: JPEG, PNG, WebP, AVIF, HEIC and more, of up to 100 megapixels.

    \b
    mjbuild scan hand.jpg
    mjbuild scan photos/*.heic --json --draw boxes
    mjbuild scan --indicators wall.jpg
    """
    failed, typed = False, indicators_from_json if indicators else reading_from_json
    for result in scan_photos(photos, models, draw, indicators):
        failed |= "error" in result
        if as_json:
            click.echo(json.dumps(result))
        elif "error" in result:
            click.echo(f"Error: {result['error']}", err=True)
        else:
            click.echo(f"{click.format_filename(result['file'])}: {typed(result)}")
    if failed:
        raise SystemExit(1)
