"""The options that choose a site, which `dist` and `serve --watch` share."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import click

from mjbuild.site.settings import FILE_NAME, RUNTIMES, Settings, read_settings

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


@dataclass(frozen=True)
class SiteOptions:
    config: Path | None = None
    models: Path | None = None
    runtime: str | None = None
    rules: str | None = None

    @property
    def file(self) -> Path:
        return self.config or Path(FILE_NAME)

    def settings(self) -> Settings:
        """The settings file, with the command line over it."""
        base = read_settings(self.file) if self.config or self.file.exists() else Settings()
        return replace(
            base,
            models=self.models or base.models,
            runtime=self.runtime or base.runtime,
            rules=self.rules or base.rules,
        )

    def arguments(self) -> list[str]:
        return [f"--{name}={value}" for name, value in asdict(self).items() if value]
