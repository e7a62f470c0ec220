"""Runs a command, and then prints the megabytes that Python and Node took at their peaks."""

import sys

import click

from mjbuild.cli.main import main

if __name__ == "__main__" and sys.platform != "win32":
    import resource

    main(standalone_mode=False)
    users = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    # macOS counts bytes, and Linux kibibytes.
    unit = 1 if sys.platform == "darwin" else 1024
    click.echo(sum(resource.getrusage(user).ru_maxrss for user in users) * unit / 1e6, err=True)
