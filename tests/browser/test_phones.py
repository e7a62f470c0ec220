"""What phones and small screens do to the app, against stand-ins; and data of the first format."""

import json

from playwright.sync_api import expect

from mjbuild.node.process import PWA

FORMAT_1 = PWA / "tests" / "storage" / "format-1"
INSTALLED_ON_IOS = """
    navigator.standalone = true;
    navigator.canShare = () => true;
    let tries = 0;
    navigator.share = async ({ files: [file] }) => {
        if (tries++ === 0) throw new DOMException("", "NotAllowedError");
        window.shared = await file.text();
    };"""
LOCK_AFTER_A_TAP = """
    window.locks = 0;
    addEventListener("click", () => (window.tapped = true), true);
    if (navigator.wakeLock) navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException("", "NotAllowedError");
        return locks++, { release() {} };
    };"""
WRITE_FORMAT_1 = """([name, shelves]) => new Promise((resolve) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
        for (const [shelf, records] of Object.entries(shelves)) {
            const store = opening.result.createObjectStore(shelf, { keyPath: "id" });
            store.createIndex("created", "created");
            records.forEach((record) => store.put(record));
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
CUT_ENDINGS = """() => [...document.querySelectorAll(".short-name span + span")]
    .filter((rest) => rest.scrollWidth > rest.clientWidth).map((rest) => rest.textContent)"""


def test_an_installed_ios_app_exports_through_the_share_sheet(open_phone):
    phone = open_phone("#/settings", script=INSTALLED_ON_IOS)
    phone.tap("Export")
    phone.confirm("Share")
    phone.until("window.shared?.includes('mjbuild-backup')")


def test_a_wake_lock_that_was_refused_is_taken_at_the_next_tap(open_phone):
    phone = open_phone(script=LOCK_AFTER_A_TAP)
    phone.start_game()
    phone.page.reload()
    phone.asked("East 1")
    for name in ("Aki", "Ben"):
        phone.tap("Riichi", name)
    phone.scores(24000, 24000, 25000, 25000)
    phone.until("locks === 1")


def test_the_smallest_screens_show_every_score_and_tell_names_apart(phone):
    phone.start_game(["", "", "Alexander", "Alexandra"])
    phone.page.set_viewport_size({"width": 568, "height": 320})
    for score in phone.page.locator(".player strong, .declare").all():
        expect(score).to_be_in_viewport(ratio=1)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.enter_win("Player 1", "Alexandra", "Mangan")
    expect(phone.group("Changes").locator(".short-name span + span")).to_have_text(
        ["1", "2", "er", "ra"]
    )
    assert phone.page.evaluate(CUT_ENDINGS) == []


def test_a_database_and_links_of_the_first_format_show_what_they_showed(open_phone, host):
    shown, shelves = (
        json.loads((FORMAT_1 / name).read_bytes()) for name in ("shown.json", "database.json")
    )
    phone = open_phone("licences.txt")
    page = phone.page
    page.evaluate(WRITE_FORMAT_1, [f"mjbuild:{host.url.removeprefix(host.origin)}", shelves])
    for game, expected in shown["games"].items():
        page.goto(f"{host.url}#/game/{game}")
        expect(page.locator(".standings tbody tr")).to_have_text(expected["standings"])
        expect(page.locator(".player strong")).to_have_text(expected["scores"])
    for hand, paid in shown["hands"].items():
        page.goto(f"{host.url}#/hand/{hand}")
        phone.pays(*paid)
    # A link that is opened twice is stored once.
    for link, paid in [*shown["links"].items()] * 2:
        page.goto(f"{host.url}#/shared/{link}")
        phone.pays(*paid)
    page.goto(f"{host.url}#/hands")
    expect(page.locator(".item")).to_have_count(4)
