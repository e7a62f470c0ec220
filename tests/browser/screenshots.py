"""Draws the pictures in docs/images/ anew: `python -m tests.browser.screenshots`."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from mjbuild.node.process import ROOT
from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings
from mjmodels.scenes.sample import FELT
from tests.browser.host import Host
from tests.browser.phone import PHONE, Phone, chromium_options
from tests.browser.scenes import CLOSED, draw

HAND = CLOSED | {"dora": "3p"}
# A sure reading leaves the camera at once; this holds it there for the picture.
HOLD_THE_CAMERA = """() => {
    HTMLCanvasElement.prototype.toBlob = () => {};
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = () => open({ video: { width: 1280, height: 1980 } });
}"""


def upright(scene: Image.Image) -> Image.Image:
    """As a phone that is held upright sees it: with more of the table above and below."""
    frame = Image.new("RGB", (1280, 1980), FELT)
    frame.paste(scene, (0, 600))
    return frame


def save(phone: Phone, name: str) -> None:
    phone.page.evaluate("scrollTo(0, 0)")
    picture = Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))
    picture.save(ROOT / "docs" / "images" / f"{name}.webp", quality=75)


def show_hand(phone: Phone, photo: Path) -> None:
    phone.page.evaluate(HOLD_THE_CAMERA)
    phone.tap("Scan")
    phone.sees("Hold still")
    save(phone, "scan")
    phone.tap("Back")
    phone.page.reload()
    phone.give_file("Photo", photo)
    phone.tap("Tsumo No riichi")
    phone.wind("Winner’s seat?", "South")
    phone.asked("Dora indicator?")
    save(phone, "question")
    phone.tap(re.compile("Use these"))
    phone.sees("Dealer pays")
    save(phone, "result")


def show_table(phone: Phone) -> None:
    phone.start_game(["あき", "けん", "ゆい", "そら"])
    phone.win("けん", "ゆい", "3 han", "40")
    phone.win("そら", "Tsumo", "Mangan")
    phone.win("あき", "けん", "4 han", "30")
    phone.win("ゆい", "そら", "2 han", "30")
    phone.tap("Riichi", "ゆい")
    phone.tap("Back")
    phone.tap("Settings")
    phone.choose("Theme", "Dark")
    phone.choose("Language", "日本語")
    phone.tap("戻る")
    phone.tap(re.compile("^南1局"))
    phone.asked("点数の推移")
    save(phone, "table")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        site, photo, clip = (Path(name) / part for part in ("site", "hand.jpg", "clip.mjpeg"))
        build_site(site, Settings())
        draw(HAND).save(photo, quality=92)
        upright(Image.open(photo)).save(clip, "JPEG", quality=92)
        with playwright.chromium.launch(**chromium_options(clip)) as browser:
            page = browser.new_page(**PHONE, device_scale_factor=1.5, permissions=["camera"])
            page.goto(Host(site).url)
            phone = Phone(page)
            show_hand(phone, photo)
            phone.tap("Back")
            show_table(phone)


if __name__ == "__main__":
    main()
