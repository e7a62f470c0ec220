"""How the time and memory of `mjbuild scan` grow with the number of photos."""

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError

TIMES = 10


def measure_scan(measuring: Sequence[str], photos: tuple[Path, ...]) -> dict[str, Any]:
    """`measuring` is a command line that runs `mjbuild`, and ends by printing its megabytes."""
    if sys.platform == "win32":
        raise RefusedError("this benchmark needs Linux or macOS")
    # The first scan compiles the models, which must not flatter the ratio.
    _scan(measuring, photos[:1])
    few, many = _scan(measuring, photos), _scan(measuring, photos * TIMES)
    ratios = {f"{key}_ratio": many[key] / few[key] for key in ("seconds", "megabytes")}
    return {"few": few, "many": many, **ratios}


def _scan(measuring: Sequence[str], photos: Sequence[Path]) -> dict[str, float]:
    arguments = [*measuring, "scan", "--json", "--", *map(str, photos)]
    started = time.perf_counter()
    done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - started
    if done.returncode:
        raise RefusedError("not every photo can be read: `mjbuild scan` says why")
    return {"photos": len(photos), "seconds": seconds, "megabytes": float(done.stderr.split()[-1])}
