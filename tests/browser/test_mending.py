"""A wrong reading is mended in at most two taps for each wrong tile."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from mjscoring.tiles import parse_tiles
from tests.browser.phone import tile_name
from tests.browser.scenes import CLOSED, draw

TILES = {tile_name(tile): tile for tile in parse_tiles("0123456789m0123456789p0123456789s1234567z")}
MELDS = {"chi": "Chi", "pon": "Pon", "kan": "Kan", "ankan": "Closed kan"}
# Whatever the models are, this makes the reader miss a tile and take a meld for clutter.
SPOIL_THE_READING = """{
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", { set(listener) {
        set.call(this, ({ data }) => {
            const reading = data.result;
            if (reading?.tiles) {
                const called = reading.tiles.filter(({ meld }) => meld !== null);
                reading.tiles = reading.tiles.filter((tile) => !called.includes(tile));
                reading.others.push(...called.map((tile) => ({ ...tile, role: "clutter" })));
                window.missed = reading.tiles.splice(3, 1)[0];
                Object.assign(reading, { melds: [], sure: false });
            }
            listener({ data });
        });
    }});
}"""
WHERE_IT_LIES = """() => {
    const [x, y, width, height] = missed.box;
    const toScreen = document.querySelector(".faces").getScreenCTM();
    const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toScreen);
    return [point.x, point.y];
}"""


def face(phone, tile, mark):
    return phone.button(f"{tile_name(tile)}, {mark}", "Tiles in the photo")


def test_a_missed_tile_a_meld_and_an_indicator_take_a_tap_each(open_phone, tmp_path):
    hand = {"hand": "234m678p23466s", "melds": [("pon", "777z")], "dora": "1m"}
    draw(hand).save(tmp_path / "hand.jpg", quality=92)
    phone = open_phone(script=SPOIL_THE_READING)
    phone.give_file("Photo", tmp_path / "hand.jpg")
    phone.tap("Check on the photo")
    phone.sees("10 of 14")
    phone.until("document.querySelector('.frame img')?.naturalWidth")
    phone.page.touchscreen.tap(*phone.page.evaluate(WHERE_IT_LIES))
    expect(face(phone, "6p", "in the hand")).to_be_visible()
    phone.tap(re.compile("^Pon"))
    phone.sees("14 of 14")
    face(phone, "1m", "may be an indicator").click()
    expect(face(phone, "1m", "dora indicator")).to_be_visible()
    face(phone, "2m", "in the hand").press("Enter")
    expect(phone.button("Hand", "This tile counts as")).to_be_focused()
    for key in ("Tab", "Enter", "Escape"):
        phone.page.keyboard.press(key)
    expect(face(phone, "2m", "winning tile")).to_be_focused()
    phone.tap("They are right")
    phone.tap("Ron")
    phone.wind("Winner’s seat?", "South")
    phone.pays("2,000")


def test_two_fingers_zoom_the_photo_about_their_middle(phone, photo):
    phone.give_file("Photo", photo)
    phone.tap("Check on the photo")
    tile = face(phone, "2s", "in the hand")
    before = tile.bounding_box()
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    devtools = phone.page.context.new_cdp_session(phone.page)
    for kind, half in [("Start", 30), ("Move", 60), ("Move", 90), ("End", None)]:
        fingers = [{"x": x + side * half, "y": y, "id": side + 1} for side in (-1, 1) if half]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    after = tile.bounding_box()
    assert after["width"] == pytest.approx(3 * before["width"], rel=0.2)
    assert after["x"] + after["width"] / 2 == pytest.approx(x, abs=5)


def test_offered_indicators_are_taken_one_by_one(phone, tmp_path):
    draw({"hand": "7s3p"}).save(tmp_path / "wall.jpg", quality=92)
    phone.tap("Tap tiles")
    phone.tap_tiles(CLOSED["hand"])
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "South")
    phone.tap("Scan the dora indicators")
    phone.give_file("Photo", tmp_path / "wall.jpg")
    phone.tap("Choose them on the photo")
    face(phone, "3p", "may be an indicator").click()
    phone.tap("Done")
    phone.pick_win("6m")
    phone.pays("7,700")


def labels(data_dir, folder, name):
    folder = data_dir / "photos" / folder
    for label in map(json.loads, (folder / name).read_text(encoding="utf-8").splitlines()):
        yield folder / label["file"], label


def names_in(locator):
    labels = locator.evaluate_all("(all) => all.map((each) => each.ariaLabel)")
    return [TILES[label.split(",")[0].removeprefix("Indicator ")] for label in labels]


def is_read(phone, photo, shown):
    """Gives the photo to the app. False if it finds nothing there."""
    phone.give_file("Photo", photo)
    nothing = phone.page.get_by_text("No hand or indicator was found")
    expect(nothing.or_(shown).first).to_be_visible()
    if not nothing.is_visible():
        return True
    phone.tap("Close")
    return False


class Hand:
    """The hand on the screen, and the ways in which a player mends it."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.concealed = self.page.locator(".felt .hand > .key")

    def melds(self):
        return [
            (meld.get_attribute("aria-label"), tuple(sorted(names_in(meld.locator(".key")))))
            for meld in self.page.locator(".felt .meld").all()
        ]

    def tiles(self):
        return Counter(names_in(self.page.locator(".felt .hand .key")))

    def change(self, key, act):
        """Two taps: one on a tile, and one in its sheet."""
        before = self.phone.group("Tiles").inner_html()
        key.first.click()
        self.phone.taps += 1
        sheet = self.page.evaluate("location.hash")
        act()
        self.page.locator("dialog").wait_for(state="detached")
        # The browser leaves the sheet's address a moment later, which would undo a `goto`.
        self.phone.until(f"location.hash !== {json.dumps(sheet)}")
        self.phone.until(f"document.querySelector('.hand').innerHTML !== {json.dumps(before)}")

    def key(self, tile):
        return self.concealed.filter(has=self.page.get_by_label(tile_name(tile), exact=True))

    def add(self, tiles):
        """A face that was found but left out is taken on the photo, and the rest are tapped in."""
        phone, wanted = self.phone, self.tiles() + Counter(tiles)
        if phone.button("Check on the photo").is_visible():
            phone.tap("Check on the photo")
            expect(phone.group("Tiles in the photo")).to_be_visible()
            found = [tile for tile in tiles if face(phone, tile, "left out").count()]
            for tile in dict.fromkeys(found):
                face(phone, tile, "left out").first.click()
                phone.taps += 1
                expect(phone.group("This tile counts as")).to_be_visible()
            self.page.go_back()
            # A player sees from the small photo whether it is worth opening.
            phone.taps -= not found
            expect(phone.group("Tiles")).to_be_visible()
        if rest := wanted - self.tiles():
            if not self.page.locator(".keypad").is_visible():
                phone.tap("Add a tile")
            phone.tap_tiles("".join(rest.elements()))
            expect(self.page.locator(".felt .hand .key")).to_have_count(wanted.total())
            if phone.button("Show waits").is_visible():
                phone.button("Show waits").click()

    def mend(self, label):
        """Returns how many tiles were wrong: misnamed, missed, extra, or wrongly called or not."""
        phone = self.phone
        melds = [(MELDS[m["kind"]], tuple(sorted(parse_tiles(m["tiles"])))) for m in label["melds"]]
        wanted = Counter(sum((tiles for _, tiles in melds), parse_tiles(label["hand"])))
        wrong = 0
        for kind, tiles in (Counter(self.melds()) - Counter(melds)).elements():
            meld = self.page.locator(".felt .meld").nth(self.melds().index((kind, tiles)))
            self.change(meld.locator(".key"), lambda: phone.tap("Not a meld"))
            wrong += 1
        extra, missing = (
            [*(self.tiles() - wanted).elements()],
            [*(wanted - self.tiles()).elements()],
        )
        wrong += max(len(extra), len(missing))
        for tile in extra:
            if missing:
                self.change(self.key(tile), lambda: phone.tap_tiles(missing.pop()))
            else:
                self.change(self.key(tile), lambda: phone.tap("Remove"))
        if missing:
            self.add(missing)
        for kind, tiles in (Counter(melds) - Counter(self.melds())).elements():
            name = re.compile(f"^{kind}" + "".join(f"(?=.*{tile_name(t)})" for t in tiles))
            self.change(self.key(tiles[0]), lambda name=name: phone.tap(name, "Make a meld"))
            wrong += 1
        assert (self.tiles(), sorted(self.melds())) == (wanted, sorted(melds))
        return wrong


@pytest.mark.parametrize("folder", ["tables", "spoiled"])
def test_each_miss_in_a_real_hand_takes_two_taps(phone, host, data_dir, folder):
    """The taps that close the check, which a right reading needs too, are not counted."""
    for photo, label in labels(data_dir, folder, "hands.jsonl"):
        phone.page.goto(host.url + "#/")
        found = is_read(phone, photo, phone.group("Tiles"))
        phone.taps = 0
        if not found:
            phone.tap("Tap tiles")
            expect(phone.page.locator(".keypad")).to_be_visible()
        wrong = Hand(phone).mend(label)
        print(f"{photo.name}: {wrong} wrong, {phone.taps} taps")
        assert phone.taps <= 2 * wrong, photo.name


def test_each_miss_in_a_real_wall_takes_two_taps(phone, data_dir):
    phone.tap("Tap tiles")
    phone.tap_tiles("1133668899m8899s")
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "South")
    given = phone.group("Dora").locator(".pointer")
    offer = phone.button(re.compile("Use these"))
    for photo, label in labels(data_dir, "walls", "walls.jsonl"):
        phone.tap("Scan the dora indicators")
        if is_read(phone, photo, offer):
            offer.click()
        else:
            phone.tap("Back")
            phone.tap("None")
        expect(phone.payment).to_be_visible()
        phone.taps = 0
        wanted, read = Counter(parse_tiles(label["dora"])), Counter(names_in(given))
        extra, missing = [*(read - wanted).elements()], [*(wanted - read).elements()]
        wrong = max(len(extra), len(missing))
        for _ in range(wrong):
            opener = f"^Indicator {tile_name(extra.pop())}" if extra else "^Add a dora"
            phone.tap(re.compile(opener))
            phone.tap_tiles(missing.pop()) if missing else phone.tap("Remove")
        for tile, count in wanted.items():
            expect(phone.button(re.compile(f"^Indicator {tile_name(tile)}"))).to_have_count(count)
        expect(given).to_have_count(wanted.total())
        print(f"{photo.name}: {wrong} wrong, {phone.taps} taps")
        assert phone.taps <= 2 * wrong, photo.name
        for left in range(wanted.total(), 0, -1):
            expect(given).to_have_count(left)
            phone.tap(re.compile("^Indicator"))
            phone.tap("Remove")
        phone.asked("Dora indicator?")
