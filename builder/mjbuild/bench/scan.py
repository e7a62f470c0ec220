"""How the time and memory of `mjbuild scan` grow with the number of photos."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import click

from mjmodels.errors import RefusedError

TIMES = 10


@click.command()
@click.argument(
    "photos",
    nargs=-1,
    required=True,
    metavar="PHOTO...",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def command(photos: tuple[Path, ...], as_json: bool) -> None:
    """Scan the photos once and then ten times over, and compare the time and the memory.

    \b
    mjbuild bench scan ../shared/photos/dev/*.jpg
    """
    if sys.platform == "win32":
        raise RefusedError("this benchmark needs Linux or macOS")
    # The first scan compiles the models, which must not flatter the ratio.
    _scan(photos[:1])
    few, many = _scan(photos), _scan(photos * TIMES)
    ratios = {f"{key}_ratio": many[key] / few[key] for key in ("seconds", "megabytes")}
    if as_json:
        click.echo(json.dumps({"few": few, "many": many, **ratios}))
        return
    for run in (few, many):
        click.echo("{photos:5} photos: {seconds:6.1f} s, {megabytes:4.0f} MB".format(**run))
    click.echo("{seconds_ratio:.1f}× the time, {megabytes_ratio:.2f}× the memory".format(**ratios))


def _scan(photos: Sequence[Path]) -> dict[str, float]:
    """The memory is the sum of the peaks of Python and of Node."""
    arguments = [sys.executable, "-m", __name__, "--json", "--", *map(str, photos)]
    started = time.perf_counter()
    done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - started
    if done.returncode:
        raise RefusedError("not every photo can be read: `mjbuild scan` says why")
    return {"photos": len(photos), "seconds": seconds, "megabytes": float(done.stderr.split()[-1])}


if __name__ == "__main__":
    import resource

    from mjbuild.cli.commands import scan

    scan.command(standalone_mode=False)
    users = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    # macOS counts bytes, and Linux kibibytes.
    unit = 1 if sys.platform == "darwin" else 1024
    print(sum(resource.getrusage(user).ru_maxrss for user in users) * unit / 1e6, file=sys.stderr)
