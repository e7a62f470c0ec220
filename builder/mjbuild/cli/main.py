"""The `mjbuild` entry point. Each module in `mjbuild.cli.commands` is one command."""

import importlib
import io
import logging
import pkgutil
import sys
from typing import Any

import click

from mjbuild.cli import commands
from mjmodels.errors import RefusedError

TRAIN_EXTRA = ("cv2", "matplotlib", "safetensors", "torch")


class CommandModules(click.Group):
    """Imports a command only when it runs, so that `score` never waits for onnxruntime."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"mjbuild.cli.commands.{cmd_name}").command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows a redirected stream has a code page, which may lack a file name's characters.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RefusedError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            # Any other is no fault of a path, and click itself deals with a closed pipe.
            if not error.filename:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}") from error
        except ModuleNotFoundError as error:
            if error.name not in TRAIN_EXTRA:
                raise
            advice = 'install mjbuild with its train extra, as in pip install ".[train]"'
            raise click.ClickException(f"this needs {error.name}: {advice}") from error


@click.group(cls=CommandModules)
@click.version_option(package_name="mjbuild")
def main() -> None:
    """Build an offline phone app that scores a riichi mahjong hand from a photo."""
    if sys.stderr.isatty():
        log = logging.getLogger("mjbuild")
        log.setLevel(logging.INFO)
        log.addHandler(logging.StreamHandler())
