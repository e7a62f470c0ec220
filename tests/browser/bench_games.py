"""How long the app takes to open with 2,000 stored games, against 200.

Run `python -m tests.browser.bench_games` from the project's root.
"""

import json
import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings
from tests.browser.host import Host
from tests.browser.phone import PHONE, Phone, chromium_options

COUNTS = (200, 2000)
PAGES = {"start page": "", "list of games": "#/games", "standings": "#/standings"}
ROUNDS, MEMBERS = 15, 60
# The time from the start of navigation until a game or the standings are in the page.
STOPWATCH = """window.listed = new Promise((resolve) => new MutationObserver(
    () => document.querySelector(".changes, .standings") && resolve(performance.now()),
).observe(document, { childList: true, subtree: true }))"""


def backup(count: int) -> dict[str, object]:
    wins = [{"winner": (n + 1) % 4, "from": n % 4, "han": 2, "fu": 30} for n in range(8)]
    events = [{"type": "deal", "wins": [win]} for win in wins]
    game = {"version": 1, "rules": {"preset": "wrc"}, "events": events}
    rng, club = Random(0), [f"Player {n}" for n in range(MEMBERS)]
    games = [
        {"id": str(n), "created": n, "updated": n, "game": game | {"players": rng.sample(club, 4)}}
        for n in range(count)
    ]
    return {"format": "mjbuild-backup", "version": 1, "games": games, "hands": []}


def filled(phone: Phone, url: str, count: int) -> Phone:
    phone.page.set_default_timeout(300_000)
    phone.page.add_init_script(STOPWATCH)
    phone.page.goto(url + "#/settings")
    content = json.dumps(backup(count)).encode()
    phone.give_file("Import", {"name": "b.json", "mimeType": "application/json", "buffer": content})
    phone.page.get_by_text(f"Imported {count} games").wait_for()
    return phone


def open_time(phone: Phone, url: str) -> float:
    phone.page.goto("about:blank")
    phone.page.goto(url)
    return phone.page.evaluate("listed")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build_site(folder / "site", Settings())
        url = Host(folder / "site").url
        # Profiles on disk, since a throwaway context keeps its database in memory.
        launch = playwright.chromium.launch_persistent_context
        contexts = {n: launch(folder / str(n), **PHONE, **chromium_options()) for n in COUNTS}
        phones = [filled(Phone(context.new_page()), url, n) for n, context in contexts.items()]
        for title, fragment in PAGES.items():
            rounds = [[open_time(phone, url + fragment) for phone in phones] for _ in range(ROUNDS)]
            few, many = map(statistics.median, zip(*rounds, strict=True))
            print(f"{title}: {few:.0f} ms with 200 games, {many:.0f} with 2,000: {many / few:.2f}×")
        for context in contexts.values():
            context.close()


if __name__ == "__main__":
    main()
