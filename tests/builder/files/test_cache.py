import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mjbuild.files.cache import cache_dir, cached_folder, work_folder
from mjmodels.errors import RefusedError


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MJBUILD_CACHE", str(tmp_path / "cache"))


def test_a_folder_is_made_once_however_many_ask():
    calls = []

    def fill(folder):
        calls.append(folder)
        time.sleep(0.05)
        (folder / "file").write_text("whole")

    def read(_):
        return (cached_folder("kind", "key", fill) / "file").read_text()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(read, range(4))) == ["whole"] * 4
    assert len(calls) == 1


def test_a_half_made_folder_does_not_count():
    def fail(folder):
        (folder / "half").touch()
        raise RefusedError("no")

    with pytest.raises(RefusedError):
        cached_folder("kind", "key", fail)
    folder = cached_folder("kind", "key", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_the_least_used_folder_goes():
    def get(key):
        return cached_folder("kind", key, lambda _: None, keep=2)

    first, second = get("first"), get("second")
    os.utime(first, (1, 1))
    os.utime(second, (2, 2))
    get("first")
    third = get("third")
    assert [folder.exists() for folder in (first, second, third)] == [True, False, True]


def test_what_a_killed_process_left_is_cleared(tmp_path):
    left = tmp_path / "work" / "tmp-left"
    left.mkdir(parents=True)
    with work_folder(tmp_path / "work") as work:
        assert work.is_dir()
        assert not left.exists()
    assert not work.exists()


def test_an_impossible_cache_folder_names_the_way_out(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(RefusedError, match="set MJBUILD_CACHE"):
        cache_dir()


@pytest.mark.parametrize("by_size", [False, True])
@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_text("")])
def test_a_folder_that_lost_something_is_made_again(harm, by_size):
    def fill(folder):
        (folder / "runtime").mkdir()
        (folder / "runtime" / "weights.bin").write_text("whole")

    harm(cached_folder("kind", "key", fill, by_size=by_size) / "runtime" / "weights.bin")
    folder = cached_folder("kind", "key", fill, by_size=by_size)
    assert (folder / "runtime" / "weights.bin").read_text() == "whole"


def test_a_read_only_cache_serves_what_it_holds_and_refuses_the_rest(as_a_user):
    with as_a_user() as home:
        held = cached_folder("kind", "held", lambda folder: (folder / "file").touch())
        for path in home.rglob("*"):
            path.chmod(0o500)
        assert cached_folder("kind", "held", pytest.fail) == held
        for kind in ("kind", "other"):
            with pytest.raises(RefusedError, match=r"Permission denied.*set MJBUILD_CACHE"):
                cached_folder(kind, "new", pytest.fail)
