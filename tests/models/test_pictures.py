import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageOps

from mjmodels.data.sampling import read_rgb
from mjmodels.errors import RefusedError
from mjmodels.pictures import FORMATS, open_picture, upright_size

pytestmark = pytest.mark.filterwarnings("error")

# Four greys, so that each turn and mirroring gives another picture.
GREYS = np.kron(np.array([[30, 90], [150, 220]], np.uint8), np.ones((24, 32), np.uint8))
PICTURE = Image.fromarray(GREYS).convert("RGB")


def assert_opens_as(path, expected):
    """For the reader, for training, and for the sizes that labels are scaled by."""
    assert upright_size(path) == expected.size
    for pixels in (np.asarray(open_picture(path)), read_rgb(path)):
        assert pixels.shape == (expected.height, expected.width, 3)
        assert np.abs(pixels.astype(int) - np.asarray(expected.convert("RGB"))).mean() < 3


def exif(*entries):
    """Orientation 6, and further entries of a tag, a type, a count and four bytes."""
    entries = ((274, 3, 1, b"\6"), *entries)
    table = b"".join(struct.pack("<HHL4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<LH", 8, len(entries)) + table + bytes(4)


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_opens_whatever_its_name(kind, tmp_path):
    PICTURE.save(tmp_path / "photo.jpg", kind)
    assert_opens_as(tmp_path / "photo.jpg", PICTURE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_a_picture_is_turned_once(kind, tmp_path):
    PICTURE.save(tmp_path / "photo", kind, exif=exif())
    upright = PICTURE.rotate(-90, expand=True)
    assert_opens_as(tmp_path / "photo", upright)
    assert open_picture(open_picture(tmp_path / "photo")).size == upright.size


@pytest.mark.parametrize("orientation", range(10))
def test_each_orientation_is_as_pillow_has_it(orientation, tmp_path):
    tags = Image.Exif()
    tags[274] = orientation
    PICTURE.save(tmp_path / "photo.jpg", exif=tags)
    with Image.open(tmp_path / "photo.jpg") as picture:
        assert_opens_as(tmp_path / "photo.jpg", ImageOps.exif_transpose(picture))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("data", "angle"),
    [
        pytest.param(exif((282, 2, 3, b"72")), -90, id="resolution as text"),
        pytest.param(exif((296, 4, 1, b"\0\0\1")), -90, id="unit too long"),
        pytest.param(exif((305, 2, 99, b"\xff\xff")), -90, id="a value beyond the end"),
        pytest.param(b"Exif\0\0II*\0", 0, id="cut short"),
        pytest.param(b"Exif\0\0not TIFF at all", 0, id="no TIFF header"),
    ],
)
def test_sloppy_exif_costs_no_photo_and_no_warning(kind, data, angle, tmp_path):
    PICTURE.save(tmp_path / "photo", kind, exif=data)
    assert_opens_as(tmp_path / "photo", PICTURE.rotate(angle, expand=True))


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_keeps_its_shades(kind, tmp_path):
    Image.fromarray(GREYS.astype(np.uint16) * 257).save(tmp_path / "photo", kind)
    assert_opens_as(tmp_path / "photo", PICTURE)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "RGB", "I;16"])
def test_what_is_transparent_is_not_seen(mode, tmp_path):
    picture, options = PICTURE.convert("L").convert(mode), {}
    if "A" in mode:
        picture.putalpha(Image.fromarray(GREYS != 220))
    elif mode == "I;16":
        picture, options = Image.fromarray(GREYS.astype(np.uint16) << 8), {"transparency": 220 << 8}
    else:
        options = {"transparency": picture.getpixel((63, 47))}
    picture.save(tmp_path / "photo.png", **options)
    assert_opens_as(tmp_path / "photo.png", Image.fromarray(GREYS * (GREYS != 220)))


def test_a_large_photo_is_refused_only_past_the_limit_and_pillow_keeps_its_own(tmp_path):
    Image.new("1", (10_000, 10_000)).save(tmp_path / "most.tif", compression="group4")
    assert upright_size(tmp_path / "most.tif") == (10_000, 10_000)
    header = struct.pack("<2sL4xLLllHH24x", b"BM", 0, 54, 40, 20_000, 20_000, 1, 24)
    with pytest.raises(RefusedError, match="100 megapixels"):
        open_picture(header)
    assert Image.MAX_IMAGE_PIXELS


@pytest.mark.parametrize("kind", FORMATS)
def test_a_cut_file_is_refused_by_name(kind, tmp_path):
    whole = io.BytesIO()
    Image.effect_noise((64, 64), 50).convert("RGB").save(whole, kind)
    (tmp_path / "cut").write_bytes(whole.getvalue()[: whole.tell() // 2])
    for load in (open_picture, read_rgb):
        with pytest.raises(RefusedError, match="cut is "):
            load(tmp_path / "cut")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros((4, 4, 3)), "not of float64"),
        (np.zeros((3, 8, 8), np.uint8), r"shaped \(3, 8, 8\)"),
        (np.zeros((0, 8, 3), np.uint8), "so empty"),
        (Image.new("F", (4, 4)), "32-bit"),
        (None, "a path, a file's bytes, .* not NoneType"),
    ],
)
def test_what_is_no_photo_is_told_what_to_be(source, cause):
    with pytest.raises(RefusedError, match=cause):
        open_picture(source)


def test_an_image_whose_file_was_closed_too_early_says_so(tmp_path):
    PICTURE.save(tmp_path / "photo.jpg")
    with Image.open(tmp_path / "photo.jpg") as loaded, Image.open(tmp_path / "photo.jpg") as unread:
        loaded.load()
    assert open_picture(loaded).size == PICTURE.size
    with pytest.raises(RefusedError, match="file is closed"):
        open_picture(unread)
