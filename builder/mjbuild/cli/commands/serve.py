"""`mjbuild serve`"""

from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import click

from mjbuild.cli.phone import phone_instructions
from mjbuild.cli.site_options import site_options
from mjbuild.serving.lan import choose_address, own_addresses
from mjbuild.serving.server import listen
from mjbuild.serving.watch import keep_built
from mjbuild.site.options import SiteOptions


@click.command()
@click.option(
    "--dir",
    "site",
    type=click.Path(path_type=Path),
    default="dist",
    metavar="DIR",
    show_default=True,
    help="The built site.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--lan", is_flag=True, help="Serve HTTPS to phones on the same network.")
@click.option(
    "--address",
    type=IPv4Address,
    metavar="IP",
    help="This computer's address for --lan.  [default: a private one]",
)
@click.option("--watch", is_flag=True, help="Build, with the options below, now and on change.")
@site_options
def command(
    site: Path, port: int, lan: bool, address: IPv4Address | None, watch: bool, **options: Any
) -> None:
    """Serve the site, to this computer alone unless --lan is given.

    \b
    Examples:
      mjbuild serve
      mjbuild serve --lan
      mjbuild serve --watch --rules house.toml
    """
    chosen = SiteOptions(**options)
    if address and not lan:
        raise click.UsageError("--address needs --lan")
    if chosen.arguments() and not watch:
        raise click.UsageError("--config, --models, --runtime and --rules need --watch")
    if lan and not address:
        address = choose_address(own_addresses())
    if watch:
        keep_built(site, chosen)
    listening = listen(site, port, address)
    if listening.authority:
        click.echo(phone_instructions(listening.url, listening.authority))
    click.echo(f"Serving {click.format_filename(site)} at {listening.url} (Ctrl+C stops)")
    listening.server.serve_forever()
