import zipfile

import pytest

from mjmodels.adapt import album
from mjmodels.adapt.album import open_album
from mjmodels.errors import RefusedError

TILES = ("1m", "2m", "0p", "1z")


def only_entry(folder, name, text=None, text_name=None):
    (folder / name).touch()
    if text is not None:
        (folder / (text_name or f"{name.rpartition('.')[0]}.txt")).write_bytes(text)
    (entry,) = open_album(folder, folder)
    return entry


def zipped(path, names, **options):
    with zipfile.ZipFile(path, "w", **options) as archive:
        for name in names:
            archive.writestr(name, "12m0p1z")
    return path


@pytest.mark.parametrize(
    "name",
    [
        "12m0p1z.jpg",
        "12M 5pr 東.JPEG",
        "1m_2m-0p_1z (2).heic",
        "IMG_0012 12m0p1z - Copy.png",
        "03_12m0p1z.webp",
        "１２ｍ０ｐ１ｚ（１）.jpg",
    ],
)
def test_labels_in_file_names(name, tmp_path):
    assert only_entry(tmp_path, name).tiles() == TILES


@pytest.mark.parametrize(
    "text", ["1m 2m 0p 1z\n", "\ufeff12m\r\n0p1z\r\n", "一萬、二萬、0p、東", "12m - 0p | 1z."]
)
@pytest.mark.parametrize("text_name", ["99s.txt", "99S.TXT", "99s.jpg.txt"])
def test_a_text_file_goes_before_the_name(text, text_name, tmp_path):
    assert only_entry(tmp_path, "99s.jpg", text.encode(), text_name).tiles() == TILES


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("IMG_0012.jpg", None, "no label.*IMG_0012.txt"),
        ("12m8z.jpg", None, "there is no 8z"),
        ("12m x 1z.jpg", None, r"\[x\]"),
        ("a.jpg", b"", "no label"),
        ("a.jpg", b"12m 34", "no suit"),
        ("a.jpg", "12m".encode("utf-16"), "not UTF-8"),
        ("a.jpg", b"1m" * 145, "more than a whole set"),
        ("a.jpg", b" " * 5000, "too long"),
    ],
)
def test_a_bad_label_says_why(name, text, cause, tmp_path):
    with pytest.raises(RefusedError, match=cause):
        only_entry(tmp_path, name, text).tiles()


def test_a_zip_may_have_folders_and_litter(tmp_path):
    names = ["./", "club/a.jpg", "club/a.txt", "__MACOSX/club/._a.jpg", "notes.pdf"]
    (entry,) = open_album(zipped(tmp_path / "a.zip", names), tmp_path)
    assert (entry.name, entry.tiles(), entry.path.parent) == ("club/a.jpg", TILES, tmp_path)


@pytest.mark.parametrize("name", ["../a.jpg", "/a.jpg", "b\\..\\..\\a.jpg", "C:a.jpg"])
def test_a_zip_with_an_unsafe_name_is_refused(name, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with pytest.raises(RefusedError, match="points outside"):
        open_album(zipped(tmp_path / "a.zip", ["1m.jpg", name]), scratch)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "scratch"]


def test_a_zip_that_is_too_large_or_damaged_is_refused(tmp_path, monkeypatch):
    with pytest.raises(RefusedError, match="limit of 1,000 photos"):
        open_album(zipped(tmp_path / "a.zip", [f"{n}.jpg" for n in range(1001)]), tmp_path)
    whole = zipped(tmp_path / "a.zip", ["a.jpg"]).read_bytes()
    for damaged in (whole[:-30], whole.replace(b"12m0p", b"34m0p")):
        (tmp_path / "b.zip").write_bytes(damaged)
        with pytest.raises(RefusedError, match="nor a whole zip"):
            open_album(tmp_path / "b.zip", tmp_path)
    with pytest.raises(RefusedError, match="holds no JPEG"):
        open_album(zipped(tmp_path / "c.zip", ["a.txt"]), tmp_path)
    monkeypatch.setattr(album, "MOST_UNPACKED", 6)
    with pytest.raises(RefusedError, match="unpacks to over"):
        open_album(tmp_path / "a.zip", tmp_path)


def test_no_photo_is_passed_over_for_its_ending(tmp_path):
    names = ["1m.HIF", "1m.avif", "1m.dng", "1m.jfif", "1m.jxl"]
    assert [
        entry.name for entry in open_album(zipped(tmp_path / "a.zip", names), tmp_path)
    ] == names


def test_a_zip_s_folder_with_a_backslash_is_no_part_of_a_label(tmp_path):
    (entry,) = open_album(zipped(tmp_path / "a.zip", ["9s\\12m0p1z.jpg"]), tmp_path)
    assert entry.tiles() == TILES
