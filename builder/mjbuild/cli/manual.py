"""Writes the command reference from each command's `--help`: `python -m mjbuild.cli.manual`."""

import click

from mjbuild.cli.main import main
from mjbuild.node.process import ROOT

PAGE = ROOT / "docs" / "commands.md"
WIDTH = 100
INTRODUCTION = """# Commands

This page is each command's `--help`; `python -m mjbuild.cli.manual` writes it.

The exit status is 0 for success, 1 for a refused input or a failed check, and 2 for wrong usage.
With `--json`, standard output holds JSON Lines and nothing else.
"""


def reference() -> str:
    root = click.Context(main, info_name="mjbuild", terminal_width=WIDTH, max_content_width=WIDTH)
    return "\n".join([INTRODUCTION, *_sections(root)])


def _sections(context: click.Context) -> list[str]:
    sections = [f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"]
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            if (command := group.get_command(context, name)) and not command.hidden:
                sections += _sections(click.Context(command, context, name))
    return sections


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
