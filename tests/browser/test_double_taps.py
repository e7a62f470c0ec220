"""Every control of every screen is tapped, and 150 ms later the same spot is tapped again."""

import re
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.scenes import CLOSED, draw, write_clip

HELPERS = """() => {
    const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const frame = () => new Promise(requestAnimationFrame);
    const name = `mjbuild:${location.pathname}`;
    const opening = done(indexedDB.open(name));
    const otherTab = new BroadcastChannel(name);
    const shelves = async (mode) => {
        const database = await opening;
        const all = database.transaction(database.objectStoreNames, mode);
        return [...database.objectStoreNames].map((shelf) => all.objectStore(shelf));
    };
    const read = async () => Promise.all((await shelves()).map((shelf) => done(shelf.getAll())));
    const show = (trail) => {
        history.replaceState({ trail }, "", `#/${trail.at(-1)}`);
        dispatchEvent(new PopStateEvent("popstate"));
    };
    const controls = () => {
        const scope = document.querySelector("dialog[open]") ?? document;
        const all = scope.querySelectorAll("a, button, select, input, summary");
        return [...all].filter((each) => each.checkVisibility() && !each.disabled);
    };
    /** What is stored, the address, and whether a sheet is open, once none of them changes. */
    const settled = async (patience) => {
        await new Promise((resolve) => setTimeout(resolve, patience));
        for (let before, now; ; before = now) {
            now = JSON.stringify([await read(), location.hash, !document.querySelector("dialog")]);
            if (now === before) return now;
            await frame();
        }
    };
    // Nobody looks, and painting would take most of the time. Taps still land as they do.
    document.documentElement.style.opacity = 0;
    let saved, keys;
    window.probe = {
        settled,
        async save() {
            await settled(200);
            saved = { records: await read(), address: location.hash.slice(2) };
        },
        count: () => settled(300).then(() => controls().length),
        async restore() {
            show(["shared"]);
            const all = await shelves("readwrite");
            await Promise.all(all.flatMap((shelf, at) =>
                [shelf.clear(), ...saved.records[at].map((each) => shelf.put(each))].map(done)));
            otherTab.postMessage(null);
            document.querySelector(".toast button")?.click();
            show([saved.address]);
        },
        async aim(index, count) {
            for (let frames = 0; controls().length !== count; frames++) {
                if (frames > 600) throw new Error(`${location.hash} did not come back`);
                await frame();
            }
            const control = controls()[index];
            control.scrollIntoView({ block: "center" });
            const { x, y, width, height } = control.getBoundingClientRect();
            const label = control.ariaLabel ?? control.querySelector("[aria-label]")?.ariaLabel;
            keys = control.closest("[data-repeats]");
            return [x + width / 2, y + height / 2, label ?? control.outerText];
        },
        /** A second tap on a key that adds or takes back a tile has a meaning of its own. */
        repeats: () => Boolean(keys?.isConnected),
    };
}"""


class Prober:
    """Finds the controls whose second tap changes what is stored or shown."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.faults = []
        self.page.on("filechooser", lambda _: None)
        self.page.evaluate(HELPERS)

    def restore(self, reopen):
        self.page.evaluate("tapGap = 1000, probe.restore()")
        reopen()

    def second_tap_counts(self, index, count, gap, patience):
        x, y, label = self.page.evaluate("(at) => probe.aim(...at)", [index, count])
        look = f"async () => [(tapGap = {gap}, await probe.settled({patience})), probe.repeats()]"
        self.page.touchscreen.tap(x, y)
        once, repeats = self.page.evaluate(look)
        if repeats:
            return None
        self.page.touchscreen.tap(x, y)
        return label if self.page.evaluate(look)[0] != once else None

    def screen(self, text, reopen=lambda: None, gap=150):
        """`reopen` brings back what an address does not hold, such as a sheet that asks."""
        self.phone.sees(text)
        self.page.evaluate("probe.save()")
        self.restore(reopen)
        self.phone.sees(text)
        count = self.page.evaluate("probe.count()")
        assert count > 0
        for index in range(count):
            # On a busy machine a first tap's effect can come late, so a fault is tried again.
            for patience in (0, 1000):
                fault = self.second_tap_counts(index, count, gap, patience)
                self.restore(reopen)
                if not fault:
                    break
            else:
                self.faults.append(f"{text}: {fault}")


@pytest.fixture
def prober(open_phone, clip):
    write_clip(clip, Image.new("RGB", (1280, 720), "green"))
    phone = open_phone(permissions=["clipboard-write"], reduced_motion="reduce")
    phone.sees("Ready offline")
    return Prober(phone)


def test_the_screens_of_a_hand(prober, tmp_path):
    phone, screen = prober.phone, prober.screen
    phone.tap("Scan")
    screen("Try again")
    phone.tap("Tap tiles")
    phone.tap_tiles("234m456p234678s1z")
    screen("Show waits")
    phone.tap_tiles("1z")
    screen("How was it won?")
    phone.tap("Ron Riichi")
    screen("Winner’s seat?")
    phone.tap("South")
    screen("Round wind?")
    phone.tap("South")
    screen("Dora indicator?")
    phone.tap_tiles("9p")
    screen("Ura indicator?")
    phone.tap_tiles("1m")
    screen("Which tile won?")
    phone.pick_win("2m")

    def with_undo_and_redo():
        for name in ("Ippatsu", "Houtei", "Undo"):
            phone.tap(name)
        expect(phone.button("Redo")).to_be_enabled()

    screen("Discarder pays", with_undo_and_redo)
    phone.tap(re.compile("^Indicator 9 circles"))
    screen("Remove")
    phone.tap("Close")
    phone.tap("7 bamboo", "Tiles")
    screen("Winning tile")
    phone.tap("Close")
    phone.tap("Back")
    draw(CLOSED).crop((0, 0, 800, 720)).save(tmp_path / "part.jpg")
    phone.give_file("Photo", tmp_path / "part.jpg")
    screen("Are these tiles right?")
    phone.tap("Back")
    phone.tap("See all : Hands")
    screen("Unfinished")
    assert prober.faults == []


def test_the_photo_the_advice_and_the_reference(prober, host, photo):
    phone, screen = prober.phone, prober.screen
    phone.give_file("Photo", photo)
    phone.tap("Check on the photo")
    screen("Pinch to zoom")
    phone.page.goto(host.url + "#/hand/typed")
    phone.tap_tiles("234m456p234678s9s1z")
    screen("Is one tile wrong?")
    phone.tap(re.compile("^east"), "Tiles")
    phone.tap("Remove")
    screen("In riichi?")
    phone.page.goto(host.url + "#/reference/calculator")
    screen("Base points")
    assert prober.faults == []


def test_the_screens_of_a_game(prober):
    phone, screen = prober.phone, prober.screen
    phone.tap(re.compile("^New game"))
    screen("In seat order")
    phone.tap("Back")
    phone.start_game()
    phone.win("Ben", "Cho", "Mangan")
    phone.tap("Riichi", "Dee")
    phone.undo("Dee’s riichi")
    screen("Standings")
    phone.enter_win("Aki", "Dee", "2 han", "30")
    screen("Dealt in")
    phone.tap("Tap tiles")
    phone.tap_tiles("1133m5577p2299s77z")
    phone.tap("No riichi")
    phone.tap("None")
    screen("Use this hand")
    phone.tap("Use this hand")
    screen("By han and fu")
    phone.tap("Nagashi")
    screen("Who made it")
    phone.tap("Back")
    phone.tap(re.compile("^East 1 Ron"))
    screen("Save")
    phone.tap("Delete")
    screen("Delete this deal?", lambda: phone.tap("Delete"))
    phone.tap("Cancel")
    phone.tap("Back")
    phone.tap("Table settings")
    screen("End the game now")
    phone.tap("End the game now")
    screen("Final results")
    phone.tap("Back")
    screen("Point at a winning hand")
    phone.tap("See all : Games")
    screen("Results as CSV")
    assert prober.faults == []


def test_the_screens_of_a_club(prober):
    phone, screen = prober.phone, prober.screen
    phone.start_game()
    phone.tap("Enter only the final scores")
    screen("Together 0 of")
    phone.tap("Back")
    phone.tap("Timer")
    screen("Or call time now")
    phone.tap("Finish this deal")
    phone.tap("Penalty")

    def filled_in():
        phone.page.get_by_label("Reason").fill("Late")
        phone.page.get_by_role("spinbutton", name="Aki").fill("-1000")

    screen("It changes", filled_in)
    phone.tap("Back")
    phone.win("Ben", "Cho", "Mangan")
    phone.tap("Send")
    screen("The organiser scans")
    phone.tap("Back")
    phone.tap("Standings")
    screen("Running total", lambda: phone.tap("Last evening"))
    phone.tap("Gather games")
    screen("Scan its code")
    assert prober.faults == []


def test_the_settings(prober):
    phone = prober.phone
    phone.tap("Settings")
    phone.open_options()
    phone.page.get_by_role("switch", name="Ippatsu").click()
    prober.screen("Your house rules", phone.open_options)
    assert prober.faults == []


def test_a_second_tap_that_comes_later_does_count(prober):
    prober.phone.start_game()
    prober.screen("Tap the winner", gap=400)
    assert "Tap the winner: Riichi" in prober.faults


def test_by_the_real_clock_a_pair_is_typed_and_a_dora_is_not_also_the_ura(phone):
    devtools = phone.page.context.new_cdp_session(phone.page)

    def double_tap(name):
        box = phone.button(name, phone.page.locator(".keypad")).bounding_box()
        spot = [{"x": box["x"] + 20, "y": box["y"] + 20}]
        phone.page.evaluate("delete MouseEvent.prototype.timeStamp")
        start = time.time()
        for at, kind in [(0, "Start"), (0.04, "End"), (0.15, "Start"), (0.19, "End")]:
            time.sleep(max(0, start + at - time.time()))
            touch = {"type": f"touch{kind}", "touchPoints": spot if kind == "Start" else []}
            devtools.send("Input.dispatchTouchEvent", touch | {"timestamp": start + at})
        time.sleep(0.4)

    phone.tap("Tap tiles")
    phone.tap_tiles("234m456p234678s")
    double_tap("5 bamboo")
    phone.tap("Ron Riichi")
    time.sleep(0.4)
    phone.wind("Winner’s seat?", "South")
    phone.asked("Dora indicator?")
    time.sleep(0.4)
    double_tap("1 characters")
    phone.asked("Ura indicator?")
    phone.tap("None")
    time.sleep(0.4)
    phone.pick_win("2m")
    phone.pays("7,700")
