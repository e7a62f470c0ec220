import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.fetch.models import Folder, Web, parse_source
from mjmodels import manifest

RELEASED = {path.name: path.read_bytes() for path in manifest.RELEASED.iterdir()}
LAST = list(manifest.read(manifest.RELEASED).files())[-1].file


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.requests.append((self.path, self.headers["Authorization"]))
        folder, _, name = self.path.rpartition("/")
        if folder in host.redirects:
            self.send_response(302)
            self.send_header("Location", f"{host.redirects[folder]}/{name}")
            self.end_headers()
        elif folder != "/models" or name not in host.files:
            self.send_error(404)
        else:
            self.send_response(200)
            if (length := host.lengths.get(name, len(host.files[name]))) is not None:
                self.send_header("Content-Length", str(length))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(host.files[name])

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.lengths, server.redirects = dict(RELEASED), {}, {}
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def out(tmp_path):
    """An earlier models folder, which differs from the released one in its card."""
    folder = tmp_path / "our 牌"
    folder.mkdir()
    for name, content in (RELEASED | {"MODEL_CARD.md": b"old"}).items():
        (folder / name).write_bytes(content)
    return folder


def fetch(source, out, *options):
    return CliRunner().invoke(main, ["fetch", str(source), "--out", str(out), *options])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit_last(host, **fields):
    listed = json.loads(host.files["manifest.json"])
    listed["models"]["red"]["members"][-1]["int8"].update(fields)
    host.files["manifest.json"] = json.dumps(listed).encode()


@pytest.mark.parametrize("path", ["/models", "/models/", "/models/manifest.json"])
def test_a_url_gives_the_released_folder(host, out, path):
    assert fetch(host.url + path, out).exit_code == 0
    assert contents(out) == RELEASED


@pytest.mark.parametrize(
    "source",
    [manifest.RELEASED, manifest.RELEASED / "manifest.json", manifest.RELEASED.as_uri()],
    ids=["folder", "manifest", "file URL"],
)
def test_a_path_gives_the_released_folder(source, tmp_path):
    assert fetch(source, tmp_path / "a" / "b").exit_code == 0
    assert contents(tmp_path / "a" / "b") == RELEASED


def test_a_repository_s_token_does_not_follow_a_redirect(host, out, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    monkeypatch.setenv("HF_TOKEN", "test-token")
    host.redirects["/club/tiles/resolve/v2"] = "/models"
    assert fetch("hf:club/tiles@v2", out).exit_code == 0
    assert contents(out) == RELEASED
    tokens = {(path.split("/")[1], token) for path, token in host.requests}
    assert tokens == {("club", "Bearer test-token"), ("models", None)}


def test_the_model_card_is_optional(host, out):
    del host.files["MODEL_CARD.md"]
    assert fetch(f"{host.url}/models", out).exit_code == 0
    assert contents(out) == host.files


def cut_off(host):
    host.lengths[LAST] = len(host.files[LAST])
    host.files[LAST] = host.files[LAST][:100]


def endless(host):
    host.lengths[LAST] = None
    host.files[LAST] = bytes(20_000_001)


FAULTS = {
    "was cut off after 100 of": cut_off,
    "SHA-256 hash is not the manifest's": lambda host: edit_last(host, sha256="0" * 64),
    "must be a plain file name": lambda host: edit_last(host, file="../escaped"),
    "a plain file name, without a folder": lambda host: edit_last(host, file="/escaped"),
    "the server says 404": lambda host: host.files.pop(LAST),
    "over the limit of 20 MB": lambda host: host.lengths.update({LAST: 10**12}),
    "the models are over the limit": endless,
    "manifest.json is over the limit": lambda host: host.lengths.update({"manifest.json": 10**9}),
    "is not JSON": lambda host: host.files.update({"manifest.json": b"<html>"}),
    "lists no detector": lambda host: host.files.update(
        {"manifest.json": b'{"format": 1, "models": {}}'}
    ),
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_fault_leaves_the_old_folder_whole_and_says_why(host, out, reason):
    before = contents(out)
    FAULTS[reason](host)
    result = fetch(f"{host.url}/models", out, "--max-mb", "20")
    assert result.exit_code == 1
    assert reason in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert contents(out) == before
    assert list(out.parent.iterdir()) == [out]


def test_a_folder_with_other_files_is_refused(host, out):
    (out / "notes.txt").touch()
    assert "it holds notes.txt" in fetch(f"{host.url}/models", out).stderr
    assert host.requests == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("club/tiles", Web("https://huggingface.co/club/tiles/resolve/main")),
        ("hf://club/tiles@v2", Web("https://huggingface.co/club/tiles/resolve/v2")),
        (
            "https://huggingface.co/club/tiles/",
            Web("https://huggingface.co/club/tiles/resolve/main"),
        ),
        (
            "https://huggingface.co/club/tiles/blob/v2/small/manifest.json",
            Web("https://huggingface.co/club/tiles/resolve/v2/small"),
        ),
        ("https://example.org/牌 1/?key=a", Web("https://example.org/%E7%89%8C%201", "key=a")),
        ("here/mistyped", Folder(Path("here/mistyped"))),
        ("./club/tiles", Folder(Path("club/tiles"))),
        ("manifest.json", Folder(Path())),
    ],
)
def test_sources_as_people_write_them(text, source, tmp_path, monkeypatch):
    for name in ("HF_ENDPOINT", "HF_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").mkdir()
    assert parse_source(text) == source
