"""How long each tap takes to show its result under a 4× CPU throttle, with few games and many.

Run `python -m tests.browser.bench_screens PHOTO` from the project's root, with a photo of a hand.
"""

import re
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings
from tests.browser.bench_games import filled
from tests.browser.host import Host
from tests.browser.phone import PHONE, Phone, chromium_options

COUNTS, THROTTLE, ROUNDS = (2, 2000), 4, 3
# From the last click or chosen file, or else the page's start, to the frame after the last change.
STOPWATCH = """{
    let [began, shown] = [0, 0];
    for (const type of ["click", "change"])
        addEventListener(type, () => (began = shown = performance.now()), true);
    new MutationObserver(() =>
        requestAnimationFrame(() => setTimeout(() => (shown = performance.now()))),
    ).observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
    window.settled = async (quiet) => {
        do await new Promise((resolve) => setTimeout(resolve, quiet / 4));
        while (performance.now() - shown < quiet);
        return shown - began;
    };
}"""
QUIET_MS = 400


def evening(phone, url, photo):
    """Yields the name of each step once its result is in the page."""
    phone.page.goto("about:blank")
    phone.page.goto(url)
    phone.sees("See all")
    yield "Open the app"
    phone.give_file("Photo", photo)
    phone.page.locator("#question").wait_for()
    yield "A first photo"
    phone.tap("Back")
    phone.tap("Tap tiles")
    phone.tap_tiles("234m406p2346667s")
    phone.tap_tiles("8s")
    yield "Tap a hand's last tile"
    phone.answer()
    phone.pick_win("2m")
    phone.payment.wait_for()
    yield "Score a hand"
    phone.tap("Back")
    phone.start_game()
    yield "Start a game"
    for _ in range(12):
        phone.win("Aki", "Tsumo", "1 han", "30")
    yield "Record a twelfth deal"
    phone.tap("Riichi", "Ben")
    yield "Declare riichi"
    phone.tap(re.compile("^Undo"))
    yield "Undo"
    phone.tap("Timer")
    phone.tap("Finish this deal")
    phone.tap("Who needs what")
    phone.tap("Ben")
    phone.sees("The least to move up")
    yield "Who needs what"
    phone.tap("Back")
    phone.win("Ben", "Cho", "1 han", "30")
    phone.tap("Send")
    phone.sees("The organiser scans")
    yield "Send a game"
    phone.tap("Back")
    phone.tap("Standings")
    phone.sees("Running total")
    yield "The evening's standings"
    phone.tap("Season")
    yield "The season's standings"
    phone.tap("Merge names")
    phone.sees("Count two spellings")
    yield "The list of names"
    phone.page.goto(url)
    phone.tap("See all : Games")
    yield "The list of games"
    phone.tap("Back")
    phone.tap("Settings")
    yield "Settings"


def main(photo):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build_site(folder / "site", Settings())
        url = Host(folder / "site").url
        launch = playwright.chromium.launch_persistent_context
        for count in COUNTS:
            with launch(folder / str(count), **PHONE, **chromium_options()) as context:
                phone = filled(Phone(context.new_page()), url, count)
                phone.page.add_init_script(STOPWATCH)
                session = context.new_cdp_session(phone.page)
                session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
                for _ in range(ROUNDS):
                    for step in evening(phone, url, photo):
                        times[step, count].append(phone.page.evaluate(f"settled({QUIET_MS})"))
    for step in dict.fromkeys(step for step, _ in times):
        few, many = (statistics.median(times[step, count]) for count in COUNTS)
        print(f"{step}: {few:.0f} ms with 2 games, {many:.0f} with 2,000: {many / few:.1f}×")


if __name__ == "__main__":
    main(sys.argv[1])
