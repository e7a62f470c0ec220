import shutil
import subprocess

import pytest

import make
from mjmodels import manifest


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_models_keep_their_hashes_in_a_clone_made_as_on_windows(tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True)

    shutil.copytree(manifest.RELEASED, tmp_path / "models")
    shutil.copy(make.ROOT / ".gitattributes", tmp_path)
    git("init", "--quiet")
    git("add", ".")
    git("checkout-index", "--all", "--prefix=clone/")
    assert manifest.load(tmp_path / "clone" / "models") == manifest.load(manifest.RELEASED)
