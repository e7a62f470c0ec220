"""Sets up .venv on a machine that has Python and Node, then builds or tests the project.

python make.py site [OPTIONS]   builds the site; options go to `mjbuild dist`
python make.py test [OPTIONS]   runs every check and test; options go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PWA = ROOT / "pwa"
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")

# The newest Python that onnxruntime has a build for.
VERSION = (ROOT / ".python-version").read_text().strip()
TORCH = "torch==2.16.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# A file's tests share fixtures. The slow browser tests stay first, so the workers end together.
IN_PARALLEL = ("-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")

# escnn imports this one name from lie_learn, and calls it only for rotations in three dimensions.
LIE_LEARN_STAND_IN = '''"""Written by mjbuild's make.py, since lie_learn has no wheel here."""


def wigner_D_matrix(*args, **kwargs):
    raise NotImplementedError("SO(3) needs the real lie_learn")
'''


def site(options: list[str]) -> bool:
    once(VENV / "site.stamp", ROOT / "pyproject.toml", install_package)
    return succeeds(SCRIPTS / "mjbuild", "dist", *options, cwd=Path.cwd())


def test(options: list[str]) -> bool:
    once(VENV / "test.stamp", ROOT / "pyproject.toml", install_test_tools)
    once(PWA / "node_modules" / "test.stamp", PWA / "package-lock.json", install_node_tools)
    if not any(map(shutil.which, CHROMIUM_NAMES)):
        install_chromium()
    install_fonts()
    # The workers share the cores, and PyTorch's threads would spin on them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    npx = (find("npx"), "--no", "--")
    results = [
        check("ruff check", PYTHON, "-m", "ruff", "check"),
        check("ruff format", PYTHON, "-m", "ruff", "format", "--check"),
        check("mypy", PYTHON, "-m", "mypy"),
        check("imports", SCRIPTS / "lint-imports"),
        check("ESLint", *npx, "eslint", ".", cwd=PWA),
        check("tsc", *npx, "tsc", cwd=PWA),
        check("Vitest", *npx, "vitest", "run", cwd=PWA),
        check("pytest", PYTHON, "-m", "pytest", "-ra", *IN_PARALLEL, *options),
    ]
    print("", *(line for _, line in results), sep="\n")
    return all(passed for passed, _ in results)


def check(name: str, *command: str | Path, cwd: Path = ROOT) -> tuple[bool, str]:
    print(f"\n== {name}", flush=True)
    start = time.monotonic()
    passed = succeeds(*command, cwd=cwd)
    return passed, f"{name:12} {'ok' if passed else 'FAILED':6} {time.monotonic() - start:4.0f} s"


def once(stamp: Path, source: Path, install: Callable[[], None]) -> None:
    """Installs, unless that was done from the same `source`, script and Python, in one place."""
    recipe = source.read_bytes() + Path(__file__).read_bytes() + os.fsencode(ROOT / VERSION)
    digest = hashlib.sha256(recipe).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        install()
        stamp.write_text(digest)


def make_venv() -> None:
    if has_version(PYTHON) and succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    python = next(filter(has_version, [sys.executable, f"python{VERSION}"]), None)
    if python is None:
        sys.exit(f"mjbuild needs Python {VERSION}: get it from python.org, and run this with it")
    run(python, "-m", "venv", "--clear", VENV)


def has_version(python: str | Path) -> bool:
    ask = f"import sys; sys.exit(not sys.version.startswith('{VERSION}.'))"
    return bool(shutil.which(python)) and succeeds(python, "-c", ask, quiet=True)


def install_package() -> None:
    print("Installing mjbuild into .venv", flush=True)
    make_venv()
    run(*pip("--editable", "."))


def install_test_tools() -> None:
    print("Installing mjbuild, PyTorch and the test tools into .venv", flush=True)
    make_venv()
    # On Linux the plain name brings several gigabytes of CUDA; elsewhere it is the CPU build.
    cpu_torch = sys.platform == "linux" and (
        succeeds(*pip(f"{TORCH}+cpu"), quiet=True)
        or succeeds(*pip(f"{TORCH}+cpu", "--index-url", TORCH_CPU_INDEX))
    )
    if not cpu_torch:
        run(*pip(TORCH))
    # escnn's own list includes py3nj, which needs a Fortran compiler although C8 never calls it.
    run(*pip("--no-deps", "escnn==1.0.11"))
    wanted = ["--editable", ".[test]", "joblib", "scipy"]
    lie_learn = ["--only-binary", "lie_learn", "lie_learn==0.0.2"]
    if succeeds(*pip("--dry-run", "--no-deps", *lie_learn), quiet=True):
        run(*pip(*wanted, *lie_learn))
    else:
        run(*pip(*wanted))
        write_lie_learn_stand_in()


def write_lie_learn_stand_in() -> None:
    packages = next(VENV.glob("[Ll]ib/**/site-packages"))
    module = packages / "lie_learn" / "representations" / "SO3" / "wigner_d.py"
    module.parent.mkdir(parents=True, exist_ok=True)
    module.write_text(LIE_LEARN_STAND_IN)


def install_node_tools() -> None:
    print("Installing the npm packages into pwa/node_modules", flush=True)
    flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    run(find("npm"), "ci", *flags, cwd=PWA)


def install_chromium() -> None:
    """Debian's package for root, as in a container; for anyone else, Playwright's own copy."""
    if root_on_debian():
        apt_install("chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def install_fonts() -> None:
    """Installs the tile designs' fonts for root on Debian, and names them to anyone else."""
    packages = missing_font_packages()
    if packages and root_on_debian():
        apt_install(*packages)
    elif packages:
        print(
            f"The tests that draw tiles will fail without the Debian packages {' '.join(packages)}."
            " Install them, or unpack them into a folder and name it in MJBUILD_FONTS."
        )


def missing_font_packages() -> list[str]:
    ask = "from mjmodels.designs.fonts import missing_packages; print(*missing_packages())"
    return subprocess.check_output([PYTHON, "-c", ask], text=True).split()


def root_on_debian() -> bool:
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0


def apt_install(*packages: str) -> None:
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-qq", "--no-install-recommends", *packages)


def pip(*arguments: str) -> list[str | Path]:
    return [PYTHON, "-m", "pip", "install", "--quiet", "--no-warn-conflicts", *arguments]


def find(tool: str) -> str:
    return shutil.which(tool) or sys.exit(f"{tool} is not on the PATH: install Node, nodejs.org")


def succeeds(*command: str | Path, cwd: Path = ROOT, quiet: bool = False) -> bool:
    return subprocess.run(command, cwd=cwd, capture_output=quiet).returncode == 0


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    if not succeeds(*command, cwd=cwd):
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}")


def main(arguments: list[str]) -> int:
    targets = {"site": site, "test": test}
    if not arguments or arguments[0] not in targets:
        print(__doc__, end="")
        return 0 if arguments in (["-h"], ["--help"]) else 2
    for tool in ("node", "npm"):
        find(tool)
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    if data := os.environ.get("MJBUILD_DATA"):
        os.environ["MJBUILD_DATA"] = str(Path(data).resolve())
    return 0 if targets[arguments[0]](arguments[1:]) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
