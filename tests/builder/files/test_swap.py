import errno
import shutil
import sys
from pathlib import Path

import pytest

from mjbuild.files import swap
from mjbuild.files.paths import list_files
from mjbuild.files.swap import replacing
from mjmodels.errors import RefusedError


@pytest.fixture
def target(tmp_path):
    folder = tmp_path / "parent" / "site"
    folder.mkdir(parents=True)
    (folder / "old").write_text("old")
    return folder


def replace(target, during=lambda: None):
    with replacing(target, lambda _: {"old", "new"}) as new:
        (new / "new").write_text("new")
        during()


def stop(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("can_exchange", [True, False])
def test_the_folder_itself_stays_and_nothing_is_left_beside_it(target, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(swap, "_exchange", lambda *_: False)
    for litter in (".DS_Store", "._old"):
        (target / litter).touch()
    target.chmod(0o750)
    before = target.stat()
    monkeypatch.chdir(target)
    replace(Path())
    assert Path("new").read_text() == "new"
    assert (target.stat().st_ino, target.stat().st_mode) == (before.st_ino, before.st_mode)
    assert list(list_files(target)) == ["new"]
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot exchange two folders")
def test_there_is_no_moment_with_a_mixture_of_files(target, monkeypatch):
    seen, move = [], Path.replace

    def look_and_move(*paths):
        seen.append(list(list_files(target)))
        return move(*paths)

    monkeypatch.setattr(Path, "replace", look_and_move)
    replace(target)
    assert seen and all(names == ["new"] for names in seen)


def test_only_the_folder_itself_must_be_writable(as_a_user):
    with as_a_user() as home:
        site = home / "www" / "site"
        site.mkdir(parents=True)
        site.parent.chmod(0o555)
        replace(site)
        assert list(list_files(site.parent)) == ["site/new"]
        site.chmod(0o555)
        for place in (site, site.parent / "other"):
            with pytest.raises(RefusedError, match=r"Permission denied$"):
                replace(place, lambda: pytest.fail("did not refuse at once"))


def test_a_failure_leaves_the_old_folder(target):
    with pytest.raises(KeyboardInterrupt):
        replace(target, stop)
    assert list(list_files(target.parent)) == ["site/old"]


def test_a_full_disk_leaves_the_old_folder(target, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(shutil, "copyfile", fail)
    with pytest.raises(RefusedError, match="No space left"):
        replace(target)
    assert [path.name for path in target.parent.rglob("*")] == ["site", "old"]


def test_an_update_that_stopped_half_way_is_mended_by_the_next(target, monkeypatch):
    move = Path.replace
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", lambda a, b: stop() if a.name == "old" else move(a, b))
        with replacing(target, lambda _: {"old"}) as new:
            (new / "assets").mkdir()
            for name in ("old", "assets/unrecorded"):
                (new / name).touch()
    assert (target / "assets" / "unrecorded").exists()
    replace(target)
    assert [path.name for path in target.parent.rglob("*")] == ["site", "new"]


@pytest.mark.parametrize("name", ["CNAME", ".git/HEAD", "photos/old"])
def test_another_s_file_is_never_lost(target, name):
    def add():
        (target / name).parent.mkdir(exist_ok=True)
        (target / name).touch()

    # First it arrives during the work, then it is there from the start.
    for during in (add, lambda: pytest.fail("did not refuse at once")):
        with pytest.raises(RefusedError, match=f"it holds {name}, which mjbuild did not put"):
            replace(target, during)
        assert set(list_files(target)) == {"old", name}


def test_a_link_to_the_folder_stays_a_link(target, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(target)
    replace(link)
    assert link.is_symlink()
    assert list(list_files(target)) == ["new"]


def test_a_file_in_the_way_is_named(target):
    with pytest.raises(RefusedError, match="is a file, not a folder"):
        replace(target / "old")
    with pytest.raises(RefusedError, match="cannot write"):
        replace(target / "old" / "below")
