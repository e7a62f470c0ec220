"""The camera and photos, and checking what was read."""

import base64
import io
import re
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import expect

from mjbuild.cli.main import main
from tests.browser.phone import AS_IN_SAFARI
from tests.browser.scenes import CLOSED, draw, write_clip

WATCH_THE_PHONE = """if (isSecureContext) {
    window.seen = { streams: [], buzzes: 0, locks: 0, torch: [] };
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        const [track] = stream.getTracks();
        track.getCapabilities = () => ({ torch: true });
        track.applyConstraints = async ({ advanced }) => seen.torch.push(advanced[0].torch);
        seen.streams.push(track);
        return stream;
    };
    navigator.vibrate = () => seen.buzzes++;
    navigator.wakeLock.request = async () => (seen.locks++, { release: () => seen.locks-- });
}"""
# The 8 of bamboo is a 9, so that the hand does not win until it is corrected.
ONE_OFF = {"hand": "678m406p23466679s", "win": "6m"}


def test_the_longest_way_to_a_closed_ron_is_six_taps(open_phone, clip):
    # A pair of winds makes the round matter, and no tile is set apart.
    write_clip(clip, draw({"hand": "678m456p234678s22z"}))
    phone = open_phone(script=WATCH_THE_PHONE)
    phone.tap("Scan")
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "West")
    phone.wind("Round wind?", "East")
    phone.tap_tiles("5m")
    phone.pick_win("6m")
    phone.pays("2,000")
    assert phone.taps == 6
    assert phone.page.evaluate("seen.buzzes") == 1


def test_an_indicator_in_the_picture_counts_only_once_confirmed(phone, clip):
    write_clip(clip, draw(CLOSED | {"dora": "5m"}))
    phone.tap("Scan")
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "South")
    phone.asked("Dora indicator?")
    expect(phone.payment).to_be_hidden()
    phone.tap("Indicator 5 characters, dora 6 characters Use these")
    phone.pays("7,700")
    assert phone.taps == 4


def test_indicators_can_be_scanned_by_themselves(phone, clip):
    write_clip(clip, draw({"hand": "7s3p"}).resize((320, 180)))
    phone.tap("Tap tiles")
    phone.tap_tiles(CLOSED["hand"])
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "South")
    phone.tap("Scan the dora indicators")
    phone.tap(re.compile("dora 8 bamboo.*dora 4 circles Use these"))
    phone.pick_win("6m")
    phone.pays("8,000")


def test_a_hand_that_is_cut_off_gets_advice_and_the_shutter_takes_it(phone, clip):
    scene = draw(CLOSED)
    write_clip(clip, scene.crop((0, 0, 800, 720)).resize((1280, 1152)).crop((0, 216, 1280, 936)))
    phone.tap("Scan")
    phone.sees(re.compile("cut off|whole hand"))
    assert phone.page.locator(".overlay image").count() >= 6
    phone.tap("Take it as it is")
    phone.asked("Are these tiles right?")


def test_safari_keeps_one_stream_and_all_stops_while_the_page_is_hidden(open_phone, clip):
    write_clip(clip, Image.new("RGB", (1280, 720), "green"))
    phone = open_phone(script=AS_IN_SAFARI + WATCH_THE_PHONE)
    for _ in range(2):
        phone.tap("Scan")
        phone.tap("Torch")
        phone.until("seen.torch.at(-1) && seen.locks === 1")
        phone.tap("Back")
        phone.until("!seen.streams[0].enabled && !seen.torch.at(-1) && seen.locks === 0")
    phone.tap("Scan")
    phone.sees("Point at the hand")
    assert phone.page.evaluate("seen.streams.length") == 1
    with phone.page.workers[0].expect_event("close"):
        phone.set_hidden(True)
    assert phone.page.evaluate("seen.streams[0].readyState") == "ended"
    phone.set_hidden(False)
    phone.tap("Torch")
    assert phone.page.evaluate("seen.streams.at(-1).readyState") == "live"


def test_a_camera_that_ends_is_said_and_one_that_is_left_goes_off(open_phone, clip):
    write_clip(clip, Image.new("RGB", (1280, 720), "green"))
    phone = open_phone(script=WATCH_THE_PHONE)
    phone.tap("Scan")
    phone.sees("Point at the hand")
    phone.page.evaluate("seen.streams[0].stop(), seen.streams[0].dispatchEvent(new Event('ended'))")
    phone.sees("The camera has stopped")
    phone.tap("Try again")
    phone.sees("Point at the hand")
    phone.tap("Back")
    phone.until("seen.streams[1].readyState === 'ended'")


def test_a_denied_camera_can_be_tried_again_and_never_loops(open_phone, clip, tmp_path):
    write_clip(clip, Image.new("RGB", (1280, 720), "green"))
    draw({"hand": "7s"}).save(tmp_path / "one.jpg")
    draw(CLOSED).crop((0, 0, 800, 720)).save(tmp_path / "part.jpg")
    phone = open_phone(permissions=[])
    phone.give_file("Photo", tmp_path / "one.jpg")
    phone.sees("No hand or indicator was found")
    phone.sees("Hands that you score are kept here")
    phone.give_file("Photo", tmp_path / "part.jpg")
    phone.tap("Scan again")
    phone.sees("The camera is not allowed")
    phone.tap("Tap tiles")
    expect(phone.button("Take back")).to_be_visible()
    phone.tap("Back")
    phone.tap("Scan again")
    phone.sees("The camera is not allowed")
    phone.page.context.grant_permissions(["camera"])
    phone.tap("Try again")
    phone.sees("Point at the hand")


def test_a_denied_camera_leads_to_photo_and_taps(open_phone, photo):
    phone = open_phone(permissions=[])
    phone.tap("Scan")
    phone.sees("The camera is not allowed")
    expect(phone.button("Tap tiles")).to_be_visible()
    phone.give_file("Photo", photo)
    phone.accept_reading()
    phone.answer()
    phone.pays("3,900")


def test_a_browser_without_simd_says_so_and_takes_taps(open_phone):
    phone = open_phone(script="WebAssembly.validate = () => false")
    phone.sees("too old to read pictures")
    expect(phone.button("Scan")).to_be_hidden()
    phone.score_by_taps()
    phone.pays("3,900")


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_picture_can_be_pasted_or_dropped(phone, photo, event):
    phone.sees("Ready offline")
    phone.page.evaluate(
        """([type, encoded]) => {
            const data = new DataTransfer();
            const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
            data.items.add(new File([bytes], "hand.jpg", { type: "image/jpeg" }));
            dispatchEvent(type === "paste"
                ? new ClipboardEvent(type, { clipboardData: data })
                : new DragEvent(type, { dataTransfer: data }));
        }""",
        [event, base64.b64encode(photo.read_bytes()).decode()],
    )
    phone.accept_reading()
    phone.answer()
    phone.pays("3,900")


def test_a_large_photo_taken_sideways_is_read(phone, photo, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = Image.open(photo).resize((5120, 2880)).transpose(Image.Transpose.ROTATE_90)
    turned.save(tmp_path / "turned.jpg", exif=exif)
    phone.give_file("Photo", tmp_path / "turned.jpg")
    phone.accept_reading()
    phone.answer()
    phone.pays("3,900")


def test_files_of_no_use_each_say_why(phone, tmp_path):
    Image.new("1", (11000, 10000)).save(tmp_path / "huge.png")
    Image.new("RGB", (640, 480), "green").save(tmp_path / "table.png")
    for name in ("notes.jpg", "photo.heic"):
        (tmp_path / name).write_text("no picture")
    for name, message in {
        "notes.jpg": "not a picture",
        "photo.heic": "cannot open HEIC",
        "huge.png": "over 100 megapixels",
        "table.png": "No hand or indicator was found",
    }.items():
        phone.give_file("Photo", tmp_path / name)
        phone.sees(message)


def correct_a_scan(phone, tmp_path):
    draw(ONE_OFF).save(tmp_path / "scan.jpg", quality=92)
    phone.give_file("Photo", tmp_path / "scan.jpg")
    phone.taps = 0
    phone.tap(re.compile("^9 bamboo"), "Tiles")
    expect(phone.page.get_by_alt_text("This tile in your photo")).to_be_visible()
    phone.tap_tiles("8s")
    expect(phone.button("8 bamboo", "Tiles")).to_be_visible()
    assert phone.taps == 2
    phone.accept_reading()
    phone.answer()
    # Beside a hand that does not win, the reader names no winning tile.
    phone.pick_win("6m")
    phone.pays("3,900")


def test_a_wrong_tile_is_fixed_in_two_taps_and_no_picture_is_kept(phone, tmp_path):
    correct_a_scan(phone, tmp_path)
    phone.tap("Back")
    phone.tap("Settings")
    expect(phone.page.get_by_role("switch", name="Keep the scans")).not_to_be_checked()
    expect(phone.button(re.compile(r"Export \d"))).to_be_hidden()


def export_corrected_scan(phone, tmp_path):
    phone.tap("Settings")
    phone.page.get_by_role("switch", name="Keep the scans").click()
    phone.tap("Back")
    correct_a_scan(phone, tmp_path)
    phone.tap("Back")
    phone.tap("Settings")
    return phone.download("Export 1 scan")


def test_a_corrected_scan_is_exported_with_its_label(phone, tmp_path):
    with zipfile.ZipFile(export_corrected_scan(phone, tmp_path)) as scans:
        jpeg, text = sorted(scans.namelist())
        assert text == jpeg.replace(".jpg", ".txt")
        assert scans.read(text) == b"7m 8m 4p 0p 6p 2s 3s 4s 6s 6s 6s 7s 8s 6m\n"
        picture = Image.open(io.BytesIO(scans.read(jpeg)))
    assert picture.width > 2 * picture.height


@pytest.mark.parametrize(("vouched", "first"), [(False, b"7m"), (True, b"5m")])
def test_play_with_the_tiles_changes_a_label_only_if_the_player_says_so(
    phone, tmp_path, vouched, first
):
    phone.tap("Settings")
    phone.page.get_by_role("switch", name="Keep the scans").click()
    phone.tap("Back")
    correct_a_scan(phone, tmp_path)
    phone.tap("7 characters", "Tiles")
    phone.tap_tiles("5m")
    phone.tap(re.compile("^8 characters"), "Tiles")
    phone.tap_tiles("4m")
    vouch = phone.button(re.compile("^The photo shows these tiles"))
    expect(phone.button("4 characters", "Tiles")).to_be_visible()
    if vouched:
        vouch.click()
    expect(vouch).to_have_count(0 if vouched else 1)
    phone.tap("Back")
    phone.tap("Settings")
    with zipfile.ZipFile(phone.download("Export 1 scan")) as scans:
        assert scans.read(max(scans.namelist())).startswith(first)


def test_adapt_takes_the_exported_zip_as_it_is(phone, tmp_path):
    scans = export_corrected_scan(phone, tmp_path)
    options = ["--check", "--report", tmp_path / "report"]
    result = CliRunner().invoke(main, ["adapt", *map(str, [scans, *options])])
    assert result.exit_code == 0, result.output
    assert "Labels that fit their photos: 1 of 1" in result.stdout
