import sys
from pathlib import Path

import pytest

from mjbuild.files import swap
from mjbuild.files.swap import list_files, replacing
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
def test_the_folder_is_replaced_and_nothing_is_left_beside_it(target, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(swap, "_exchange", lambda *_: False)
    (target / ".DS_Store").touch()
    replace(target)
    assert list(list_files(target)) == ["new"]
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot exchange two folders")
def test_there_is_no_moment_without_the_folder(target, monkeypatch):
    monkeypatch.setattr(Path, "rename", lambda *_: pytest.fail("took two steps"))
    replace(target)
    assert list(list_files(target)) == ["new"]


def test_a_failure_leaves_the_old_folder(target):
    with pytest.raises(KeyboardInterrupt):
        replace(target, stop)
    assert list(list_files(target.parent)) == ["site/old"]


def test_a_stop_between_two_renames_is_mended_by_the_next_run(target, monkeypatch):
    rename = Path.rename
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(swap, "_exchange", lambda *_: False)
        patch.setattr(Path, "rename", lambda a, b: stop() if a.name == "new" else rename(a, b))
        replace(target)
    assert not target.exists()
    with pytest.raises(KeyboardInterrupt):
        replace(target, stop)
    assert list(list_files(target.parent)) == ["site/old"]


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
