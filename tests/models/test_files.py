from pathlib import Path

import pytest

from mjmodels.files import content_key, file_hash, write_atomically


def test_a_key_tells_where_one_part_ends():
    assert content_key([b"ab", b"c"]) != content_key([b"a", b"bc"])


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError

    write_atomically(tmp_path / "file", b"abc")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(OSError):
        write_atomically(tmp_path / "file", b"new")
    [file] = tmp_path.iterdir()
    assert file_hash(file).startswith("ba7816bf")
