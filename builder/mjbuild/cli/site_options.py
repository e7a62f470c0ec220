"""The options that choose a site, which `dist` and `serve --watch` share."""

from collections.abc import Callable
from pathlib import Path

import click

from mjbuild.site.settings import FILE_NAME, RUNTIMES

_OPTIONS = (
    click.option(
        "--config",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=f"The settings file.  [default: {FILE_NAME}, if it exists]",
    ),
    click.option(
        "--models",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="A models folder.  [default: the released models]",
    ),
    click.option(
        "--runtime",
        type=click.Choice(RUNTIMES),
        help=f"What runs the networks.  [default: {RUNTIMES[0]}]",
    ),
    click.option(
        "--rules", metavar="NAME|FILE", help="The app's default rules: a preset or a TOML file."
    ),
)


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
