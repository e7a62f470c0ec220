import json
import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# It reads HF_ENDPOINT once, and would keep a test's server for all later tests.
import huggingface_hub.constants  # noqa: F401
import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.fetch.sources import Folder, Hub, Web, parse_source
from mjmodels import manifest

RELEASED = {path.name: path.read_bytes() for path in manifest.RELEASED.iterdir()}
CARD = "MODEL_CARD.md"
LAST = list(manifest.read(manifest.RELEASED).files())[-1].file


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.requests.append((self.path, self.headers["Authorization"]))
        folder, _, name = self.path.rpartition("/")
        if host.token and self.headers["Authorization"] != f"Bearer {host.token}":
            self.send_error(401)
        elif folder in host.redirects:
            self.send_response(302)
            self.send_header("Location", f"{host.redirects[folder]}/{name}")
            self.end_headers()
        elif folder != "/models" or name not in host.files:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Type", host.types.get(name, "application/octet-stream"))
            if (length := host.lengths.get(name, len(host.files[name]))) is not None:
                self.send_header("Content-Length", str(length))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(host.files[name])

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.lengths, server.redirects = dict(RELEASED), {}, {}
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.types, server.token = {}, None
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def host():
    with serving() as server:
        yield server


@pytest.fixture
def hub(host, monkeypatch):
    """A private repository, which redirects within its host as the Hub does."""
    host.token = "test-token"
    host.redirects["/club/tiles/resolve/main"] = "/models"
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    monkeypatch.setenv("HF_TOKEN", host.token)
    return host


@pytest.fixture
def out(tmp_path):
    """An earlier models folder, which differs from the released one in its card."""
    earlier = shutil.copytree(manifest.RELEASED, tmp_path / "earlier")
    (earlier / CARD).write_text("old")
    folder = tmp_path / "fetched" / "our 牌"
    assert fetch(earlier, folder).exit_code == 0
    return folder


def fetch(source, out, *options):
    return CliRunner().invoke(main, ["fetch", str(source), "--out", str(out), *options])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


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


@pytest.mark.parametrize(
    ("revision", "in_url"), [("v2", "v2"), ("refs/pr/1", "refs%2Fpr%2F1"), ("a/b", "a%2Fb")]
)
def test_a_private_repository_is_fetched_at_any_revision(hub, out, revision, in_url):
    hub.redirects = {f"/club/tiles/resolve/{in_url}": "/models"}
    assert fetch(f"hf:club/tiles@{revision}", out).exit_code == 0
    assert contents(out) == RELEASED


def test_a_token_does_not_follow_a_redirect_to_another_host(hub, out):
    with serving() as storage:
        hub.redirects["/club/tiles/resolve/main"] = f"{storage.url}/models"
        assert fetch("hf:club/tiles", out).exit_code == 0
    assert contents(out) == RELEASED
    assert {token for _, token in storage.requests} == {None}


def test_a_wrong_token_is_told_what_opens_a_repository(hub, out):
    hub.token = "another"
    [line] = fetch("hf:club/tiles", out).stderr.splitlines()
    assert "401" in line and "HF_TOKEN" in line


@pytest.mark.parametrize(
    ("page", "media_type"),
    [
        (b"\n<!DOCTYPE html><title>Oops</title>", "text/plain"),
        (b"Oops", "text/html; charset=utf-8"),
    ],
)
def test_an_error_page_is_no_model_card(host, out, page, media_type):
    host.files[CARD], host.types[CARD] = page, media_type
    assert fetch(f"{host.url}/models", out).exit_code == 0
    assert contents(out).keys() == RELEASED.keys() - {CARD}


def test_a_card_that_its_owner_wrote_is_never_lost(host, out):
    (out / CARD).write_text("mine")
    assert "may be your own work" in fetch(f"{host.url}/models", out).stderr
    # Fetching the folder into itself must not make the card count as a copy.
    assert fetch(out, out).exit_code == 0
    del host.files[CARD]
    assert fetch(f"{host.url}/models", out).exit_code == 0
    assert contents(out) == RELEASED | {CARD: b"mine"}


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
    "was cut off": cut_off,
    "SHA-256 hash is not the manifest's": lambda host: edit_last(host, sha256="0" * 64),
    "must be a plain file name": lambda host: edit_last(host, file="../escaped"),
    "a plain file name, without a folder": lambda host: edit_last(host, file="/escaped"),
    "the server says 404": lambda host: host.files.pop(LAST),
    "over the limit of 20 MB": lambda host: host.lengths.update({LAST: 10**12}),
    "the models are over the limit": endless,
    "manifest.json is over the limit": lambda host: host.lengths.update({"manifest.json": 10**9}),
    "is not JSON": lambda host: host.files.update({"manifest.json": b"Oops"}),
    "is a web page": lambda host: host.files.update({"manifest.json": b"<html>"}),
    "lists no detector": lambda host: host.files.update(
        {"manifest.json": b'{"format": 1, "models": {}}'}
    ),
}


@pytest.mark.parametrize("reason", FAULTS)
@pytest.mark.parametrize("kind", ["host", "hub"])
def test_a_fault_leaves_the_old_folder_whole_and_says_why(kind, out, reason, request):
    host = request.getfixturevalue(kind)
    before = contents(out)
    FAULTS[reason](host)
    result = fetch(
        "hf:club/tiles" if kind == "hub" else f"{host.url}/models", out, "--max-mb", "20"
    )
    assert result.exit_code == 1
    assert reason in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert contents(out) == before
    assert list(out.parent.iterdir()) == [out]


def test_a_folder_with_other_files_is_refused(host, out):
    (out / "notes.txt").touch()
    assert "it holds notes.txt" in fetch(f"{host.url}/models", out).stderr
    assert not any(LAST in path for path, _ in host.requests)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("club/tiles", Hub("club/tiles")),
        ("hf://club/tiles@v2", Hub("club/tiles", "v2")),
        ("hf://club/tiles@refs/pr/1/small", Hub("club/tiles", "refs/pr/1", "small")),
        ("https://huggingface.co/club/tiles/", Hub("club/tiles")),
        ("https://hf.co/club/tiles/tree/refs%2Fpr%2F1", Hub("club/tiles", "refs/pr/1")),
        (
            "https://huggingface.co/club/tiles/blob/v2/small/manifest.json",
            Hub("club/tiles", "v2", "small"),
        ),
        ("https://example.org/牌 1/?key=a", Web("https://example.org/%E7%89%8C%201", "key=a")),
        ("here/mistyped", Folder(Path("here/mistyped"))),
        ("./club/tiles", Folder(Path("club/tiles"))),
        ("manifest.json", Folder(Path())),
    ],
)
def test_sources_as_people_write_them(text, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").mkdir()
    assert parse_source(text) == source
