"""Runs the app's TypeScript under Node. Nothing is ever written beside the sources."""

import functools
import json
import logging
import re
import shutil
import subprocess
from pathlib import Path

from mjbuild.files.cache import cached_folder, work_folder
from mjmodels.errors import RefusedError
from mjmodels.files import content_key, file_hash, write_atomically

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the app inside this package, and a clone has it beside `builder/`.
ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent.parent
PWA = ROOT / "pwa"
PACKAGE_FILES = ("package.json", "package-lock.json")
OLDEST_NODE = 26
NODE_ADVICE = f"install Node {OLDEST_NODE} or later, from https://nodejs.org"


def node_command(entry: str) -> list[str]:
    """The command line that runs `pwa/src/node/<entry>.ts`."""
    return [node_executable(), str(_bundle(entry))]


def run_node(entry: str, stdin: str, *args: str) -> str:
    """Runs an entry and returns its standard output."""
    return run_tool(entry, [*node_command(entry), *args], stdin=stdin)


def run_tool(
    name: str,
    command: list[str],
    *,
    stdin: str = "",
    cwd: Path | None = None,
    env: dict[str, str] | None = None,
) -> str:
    """Returns the standard output of a command; a failure is refused in the tool's own words."""
    result = subprocess.run(
        command,
        input=stdin,
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        words = (result.stderr or result.stdout).strip() or f"status {result.returncode}"
        raise RefusedError(f"{name} failed: {words}")
    return result.stdout


def node_executable() -> str:
    node = shutil.which("node")
    if node is None:
        raise RefusedError(f"Node is not on the PATH: {NODE_ADVICE}")
    major, minor = node_version(node)
    if major < OLDEST_NODE:
        raise RefusedError(f"Node {major}.{minor} is too old: {NODE_ADVICE}")
    return node


@functools.cache
def node_version(node: str) -> tuple[int, int]:
    version = re.match(r"v(\d+)\.(\d+)", run_tool("node --version", [node, "--version"]))
    if version is None:
        raise RefusedError(f"{node} is not Node: {NODE_ADVICE}")
    return int(version[1]), int(version[2])


def npm_project() -> Path:
    """A cache folder with the app's `node_modules`, which any script below it can import."""

    def install(project: Path) -> None:
        node_executable()
        npm = shutil.which("npm")
        if npm is None:
            raise RefusedError(f"npm is not on the PATH: {NODE_ADVICE}")
        logging.getLogger(__name__).info("Installing the app's npm packages (first run only)")
        for name in PACKAGE_FILES:
            shutil.copyfile(PWA / name, project / name)
        flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        run_tool("npm ci", [npm, "ci", *flags], cwd=project)

    key = content_key((PWA / name).read_bytes() for name in PACKAGE_FILES)
    # Sizes, because hashing all the packages would take seconds.
    return cached_folder("npm", key, install, keep=4, by_size=True)


def _bundle(entry: str) -> Path:
    """Bundles an entry, unless each file that went into its last bundle is as it was."""
    bundles = npm_project() / "bundles"
    record = bundles / f"{entry}.json"
    if bundle := _current_bundle(record):
        return bundle
    with work_folder(bundles / "work"):
        # Read from standard input, the script finds its packages from the working folder.
        command = [node_executable(), "--input-type=module", "-", str(ROOT), entry]
        script = (PWA / "bundle-node.mjs").read_text(encoding="utf-8")
        made = json.loads(run_tool(f"Bundling {entry}", command, stdin=script, cwd=bundles))
        code = made["code"].encode()
        # Named by content, so a process that still runs an older bundle keeps its file.
        bundle = bundles / f"{entry}-{content_key([code])}.mjs"
        write_atomically(bundle, code)
        entries = {"bundle": bundle.name, "sha256": file_hash(bundle), "inputs": made["inputs"]}
        write_atomically(record, json.dumps(entries).encode())
        return bundle


def _current_bundle(record: Path) -> Path | None:
    """The bundle that `record` names, if it and each of its inputs are as they were."""
    try:
        last = json.loads(record.read_bytes())
        bundle = record.with_name(last["bundle"])
        hashes = {ROOT / name: digest for name, digest in last["inputs"].items()}
        hashes[bundle] = last["sha256"]
        return bundle if all(file_hash(path) == hashes[path] for path in hashes) else None
    except OSError, ValueError, KeyError:
        return None
