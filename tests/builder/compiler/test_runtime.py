"""The released models through the app's runtimes, under Node and in WebKit."""

import json
import os
import shutil
import subprocess
import threading

import numpy as np
import pytest
from selenium import webdriver
from werkzeug.serving import make_server

from mjbuild.bench.scene import HAND, scene
from mjbuild.compiler.assets import write_runtime
from mjbuild.node.process import PWA, node_executable, npm_project, run_tool
from mjbuild.serving.app import create_app
from mjmodels.manifest import RELEASED

BUNDLE = """
import { build } from "rolldown";
const [input, dir] = process.argv.slice(2);
const name = "onnxruntime-web/wasm";
const names = { entryFileNames: "exercises.mjs", chunkFileNames: "[hash].mjs" };
const paths = { [name]: import.meta.resolve(name) };
await build({ input, external: [name, /^node:/], output: { dir, paths, ...names } });
"""
IN_NODE = """
import { readFileSync } from "node:fs";
const read = async (name) => new Uint8Array(readFileSync(name)).buffer;
const exercises = await import("./exercises.mjs");
console.log(JSON.stringify(await exercises[process.argv[2]](read, ".")));
"""
IN_BROWSER = """
const read = async (name) => (await fetch(name)).arrayBuffer();
const result = import("/exercises.mjs").then(({ inBrowser }) => inBrowser(read));
result.then(JSON.stringify, String).then(arguments[0]);
"""


def run_script(script, folder, *arguments):
    command = [node_executable(), "--expose-gc", "--input-type=module", "-", *map(str, arguments)]
    return run_tool("node", command, stdin=script, cwd=folder)


def prepare(folder, runtime):
    write_runtime(RELEASED, runtime, folder)
    run_script(BUNDLE, npm_project(), PWA / "tests/runtime/exercises.ts", folder)
    rgba = np.pad(scene(), ((0, 0), (0, 0), (0, 1)), constant_values=255)
    (folder / "scene.rgba").write_bytes(rgba.tobytes())
    (folder / "index.html").write_text("<!doctype html>")
    return folder


def exercise(folder, name):
    return json.loads(run_script(IN_NODE, folder, name))


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("compiled"), "compiled")


@pytest.fixture(scope="module")
def under_node(compiled):
    result = exercise(compiled, "inNode")
    assert result["reading"]["hand"] == HAND
    return result


def test_int8_compiled_reads_as_fp32_on_onnxruntime_does(under_node, tmp_path):
    reference = exercise(prepare(tmp_path, "onnxruntime"), "inNode")
    assert under_node["reading"] == reference["reading"]
    for role, expected in reference["outputs"].items():
        error = np.linalg.norm(np.subtract(under_node["outputs"][role], expected))
        # Rounding alone moves the logits by up to 9%. Export checks what that costs in accuracy.
        assert 0 < error < 0.12 * np.linalg.norm(expected), role


@pytest.fixture
def webkit():
    programs = [shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")]
    if not all(programs):
        pytest.skip("needs WebKitWebDriver and Xvfb")
    with subprocess.Popen([programs[1], "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(programs[0], env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


def test_webkit_computes_the_same_bits_and_the_same_reading(compiled, under_node, webkit):
    server = make_server("127.0.0.1", 0, create_app(compiled), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        webkit.get(f"http://127.0.0.1:{server.server_port}/")
        webkit.set_script_timeout(120)
        result = webkit.execute_async_script(IN_BROWSER)
    finally:
        server.shutdown()
    assert result.startswith("{"), result
    assert json.loads(result) == under_node


def test_memory_is_flat_over_5000_frames(compiled):
    early, late = exercise(compiled, "memory")
    assert late["wasm"] == early["wasm"] < 8 << 20
    # One small object kept for each frame would be more than this.
    assert late["heap"] - early["heap"] < 100_000


def test_a_frame_of_100_megapixels(compiled):
    before, largest, after = exercise(compiled, "largestFrame")
    assert before == largest == after


def test_wrong_arguments_and_mixed_builds_are_refused(compiled):
    causes = ("not an RGBA picture", "over 100 megapixels", "not 64×40", "not 4096×4096")
    messages = exercise(compiled, "refusals")
    for message, cause in zip(messages, (*causes, "another build"), strict=True):
        assert cause in message
