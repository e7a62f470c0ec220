import socket
import ssl
import threading
from contextlib import contextmanager
from urllib.request import urlopen

import platformdirs
import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.files.paths import list_files
from mjbuild.serving.server import LOOPBACK, listen
from mjmodels.errors import RefusedError


@pytest.fixture(autouse=True)
def own_certificates(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda _: str(tmp_path / "data"))


@contextmanager
def serving(*arguments):
    listening = listen(*arguments)
    thread = threading.Thread(target=listening.server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield listening
    finally:
        listening.server.shutdown()
        thread.join()


def read(url, context=None):
    with urlopen(url, timeout=20, context=context) as response:
        return response.read()


def test_by_default_only_this_computer_is_served(small_site):
    with serving(small_site, 0) as listening:
        assert listening.server.socket.getsockname()[0] == "127.0.0.1"
        assert read(listening.url) == b"<title>app</title>"


def test_a_phone_that_trusts_the_authority_gets_the_site(small_site):
    with serving(small_site, 0, LOOPBACK) as listening:
        assert listening.url.startswith("https://127.0.0.1:")
        with pytest.raises(OSError, match="CERTIFICATE_VERIFY_FAILED"):
            read(listening.url)
        trusting = ssl.create_default_context(cadata=listening.authority)
        # Browsers open connections ahead of need, and may never speak on them.
        with socket.create_connection(listening.server.server_address):
            assert read(listening.url, trusting) == b"<title>app</title>"
        assert read(f"{listening.url}mjbuild-authority.crt", trusting) == listening.authority
    assert list(list_files(small_site)) == ["index.html"]


def test_a_folder_that_holds_the_key_is_not_served(tmp_path):
    (tmp_path / "index.html").touch()
    with pytest.raises(RefusedError, match="key is kept inside"):
        listen(tmp_path, 0, LOOPBACK)


def test_a_port_in_use_is_one_line(small_site):
    with serving(small_site, 0) as listening:
        port = listening.server.port
        result = CliRunner().invoke(main, ["serve", f"--dir={small_site}", f"--port={port}"])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: cannot listen on 127.0.0.1, port {port}: ")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ([], 1, "build one with `mjbuild dist`"),
        (["--address=127.0.0.1"], 2, "needs --lan"),
        (["--rules=wrc"], 2, "need --watch"),
        (["--lan", "--address=my-laptop"], 2, "my-laptop"),
    ],
)
def test_refusals(tmp_path, options, status, message):
    result = CliRunner().invoke(main, ["serve", f"--dir={tmp_path}", *options])
    assert result.exit_code == status
    assert message in result.stderr
