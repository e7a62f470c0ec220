"""The site built with `--runtime onnxruntime`, whose wasm file the bundler has to find."""

import pytest

from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings
from tests.browser.host import Host


@pytest.fixture
def host(tmp_path):
    build_site(tmp_path / "site", Settings(runtime="onnxruntime"))
    host = Host(tmp_path / "site")
    yield host
    host.stop()


def test_a_photo_is_scored_offline(phone, host, photo):
    phone.sees("Ready offline")
    host.stop()
    phone.page.reload()
    phone.give_file("Photo", photo)
    phone.accept_reading()
    phone.answer()
    phone.pays("3,900")
