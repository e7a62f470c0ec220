import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mjbuild.node import process as node
from mjmodels.errors import RefusedError


@pytest.fixture
def entries(tmp_path, monkeypatch):
    """An app of our own, in a folder with an awkward name, that shares the installed packages."""
    pwa = tmp_path / "麻雀 app" / "pwa"
    (pwa / "src" / "node").mkdir(parents=True)
    for name in (*node.PACKAGE_FILES, "bundle-node.mjs"):
        shutil.copyfile(node.PWA / name, pwa / name)
    monkeypatch.setattr(node, "ROOT", pwa.parent)
    monkeypatch.setattr(node, "PWA", pwa)
    return pwa / "src" / "node"


def test_an_entry_gets_its_input_and_arguments(entries):
    (entries / "test-echo.ts").write_text(
        'import { readFileSync } from "node:fs";\n'
        'import { h } from "preact";\n'
        'const text: string = readFileSync(0, "utf8");\n'
        "console.log(text, process.argv[2], typeof h);\n"
    )
    assert node.run_node("test-echo", "東南", "a b") == "東南 a b function\n"


def test_a_bundle_follows_its_inputs_and_nothing_else(entries):
    (entries / "test-value.ts").write_text('import n from "../n.json"; console.log(n.n);')
    (entries.parent / "n.json").write_text('{"n": 1}')
    bundle = node.node_command("test-value")[1]
    (entries / "test-broken.ts").write_text("let (")
    assert node.node_command("test-value")[1] == bundle
    (entries.parent / "n.json").write_text('{"n": 2}')
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(node.run_node, ["test-value"] * 3, [""] * 3)) == ["2\n"] * 3
    with pytest.raises(RefusedError, match=r"test-broken\.ts:1"):
        node.node_command("test-broken")


def test_a_failing_entry_is_refused_in_its_own_words(entries):
    (entries / "test-fail.ts").write_text('console.error("no such tile"); process.exit(1);')
    with pytest.raises(RefusedError, match=r"^test-fail failed: no such tile$"):
        node.run_node("test-fail", "")


def test_a_missing_node_is_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RefusedError, match=r"^Node is not on the PATH: install .*$"):
        node.node_command("verify")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Node is a shell script")
@pytest.mark.parametrize(
    ("version", "runs"), [("20.19", False), ("25.9", False), ("26.0", True), ("27.1", True)]
)
def test_an_old_node_is_refused(tmp_path, monkeypatch, version, runs):
    script = tmp_path / "node"
    script.write_text(f"#!/bin/sh\necho v{version}.0\n")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if runs:
        assert node.node_executable() == str(script)
    else:
        with pytest.raises(RefusedError, match=f"Node {version} is too old"):
            node.node_executable()


def test_a_bundle_that_is_gone_or_damaged_is_made_again(entries):
    (entries / "test-gone.ts").write_text("console.log(1);")
    for harm in (Path.unlink, lambda bundle: bundle.write_text("")):
        harm(Path(node.node_command("test-gone")[1]))
        assert node.run_node("test-gone", "") == "1\n"
