import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

NOBODY = 65534


@pytest.fixture
def as_a_user(monkeypatch):
    """Root may write anywhere, so tests of permissions run as nobody. Gives an empty folder."""
    if sys.platform == "win32":
        pytest.skip("needs Unix permissions")

    @contextmanager
    def enter():
        user = os.geteuid()
        os.seteuid(user or NOBODY)
        folder = Path(tempfile.mkdtemp(dir="/tmp"))
        monkeypatch.setenv("MJBUILD_CACHE", str(folder / "cache"))
        try:
            yield folder
        finally:
            os.seteuid(user)
            for path in folder.rglob("*"):
                path.chmod(0o700)
            shutil.rmtree(folder)

    return enter
