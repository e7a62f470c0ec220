"""Whole games, and that nothing of them is lost."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone

FILL_THE_STORE = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
BLOCK_THE_STORE = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); }'


def standings(phone):
    return phone.page.locator(".standings tbody tr")


def test_a_whole_game_offline_with_a_reload_after_every_deal(phone, host, photo):
    def recorded(next_round, *scores):
        phone.record()
        phone.page.reload()
        phone.asked(next_round)
        phone.scores(*scores)

    phone.sees("Ready offline")
    host.stop()
    phone.start_game()

    phone.tap("Riichi", "Ben")
    phone.enter_win("Ben", "Cho", "3 han", "40")
    recorded("East 2", 25000, 30200, 19800, 25000)

    phone.tap("Riichi", "Ben")
    phone.tap("Draw")
    phone.tap("Aki", "Tenpai")
    recorded("East 2", 26500, 30700, 18300, 23500)

    phone.enter_win("Dee", "Tsumo", "Mangan")
    recorded("East 3", 24400, 26600, 16200, 32800)

    phone.tap("Draw")
    phone.tap("Abortive")
    recorded("East 3", 24400, 26600, 16200, 32800)

    phone.enter_win("Aki", "Dee", "2 han", "30")
    phone.tap("Ben", "Winner")
    second = phone.page.get_by_role("region", name="Ben")
    phone.tap("1 han", second)
    phone.tap("30", second)
    recorded("East 4", 26700, 27600, 16200, 29500)

    phone.tap("Draw")
    phone.tap("Chombo")
    phone.tap("Cho", "Offender")
    recorded("East 4", 28700, 29600, 8200, 33500)

    phone.tap("Draw")
    phone.tap("Nagashi")
    phone.tap("Cho", "Who made it")
    recorded("South 1", 26700, 27600, 16200, 29500)

    phone.tap(re.compile("Cho"), "Cho")
    phone.tap("Aki", "Dealt in")
    phone.give_file("Photo", photo)
    phone.accept_reading()
    phone.tap("No riichi")
    phone.asked("Dora indicator?")
    phone.page.reload()
    phone.tap_tiles("1z")
    phone.pays("4,200")
    phone.sees("Aki pays")
    phone.tap("Use this hand")
    recorded("South 2", 22500, 27600, 20400, 29500)

    phone.enter_win("Cho", "Ben", "1 han", "30")
    recorded("South 3", 22500, 26600, 21400, 29500)

    phone.enter_win("Ben", "Aki", "2 han", "25")
    recorded("South 4", 20900, 28200, 21400, 29500)

    phone.enter_win("Aki", "Tsumo", "Yakuman")
    phone.choose("Liable", "Ben")
    phone.record()
    phone.page.reload()
    phone.asked("Final results")
    expect(standings(phone)).to_have_text(
        ["1Aki52,900+20+62.9", "2Dee29,500+10+9.5", "3Cho21,400−10−18.6", "4Ben−3,800−20−53.8"]
    )
    expect(phone.page.locator(".chart > svg polyline")).to_have_count(4)


def test_a_past_deal_is_corrected_deleted_or_undone(phone):
    phone.start_game()
    phone.win("Ben", "Cho", "1 han", "30")
    phone.win("Dee", "Aki", "Mangan")
    phone.scores(17000, 26000, 24000, 33000)
    phone.tap(re.compile("^East 1 Ron"))
    phone.tap("2 han")
    phone.record("Save")
    phone.scores(17000, 27000, 23000, 33000)
    phone.tap(re.compile("^East 1 Ron"))
    phone.tap("Delete")
    phone.tap("Delete", phone.page.get_by_role("dialog"))
    phone.scores(17000, 25000, 25000, 33000)
    phone.tap("Riichi", "Cho")
    phone.undo("Cho’s riichi")
    phone.undo("the deletion of East 1")
    phone.scores(17000, 27000, 23000, 33000)
    phone.page.reload()
    phone.undo("the correction of East 1")
    phone.undo("the deal East 2")
    phone.scores(25000, 26000, 24000, 25000)
    phone.tap("Redo: the deal East 2")
    phone.scores(17000, 26000, 24000, 33000)


def test_three_players_under_house_rules(phone):
    phone.start_game(["Aki", "Ben", "Cho"], rules="Tenhou, three players")
    phone.win("Ben", "Tsumo", "Mangan")
    phone.scores(31000, 41000, 33000)
    phone.tap("Table settings")
    phone.open_options()
    start = phone.page.get_by_role("spinbutton", name="Starting points")
    start.fill("30001")
    start.blur()
    phone.sees("Not changed: Starting points must be a multiple of")
    expect(start).to_have_value("35000")
    start.fill("30000")
    start.blur()
    phone.tap("Back")
    phone.scores(26000, 36000, 28000)


def test_names_stay_text_on_the_page_and_in_a_spreadsheet(phone):
    names = ["<img src=x onerror=alert(1)>", "=1+1", '"A", B', "山田"]
    phone.start_game(names)
    phone.win(names[0], names[1], "Mangan")
    phone.tap("Table settings")
    phone.tap("End the game now")
    expect(standings(phone).locator("bdi")).to_have_text([names[0], *names[2:], names[1]])
    expect(phone.page.locator("img")).to_have_count(0)
    phone.tap("Back")
    phone.tap("See all : Games")
    with phone.download("Results as CSV").open(encoding="utf-8-sig", newline="") as file:
        players = [row["player"] for row in csv.DictReader(file)]
    assert players == [f"'{names[0]}", "'=1+1", f"'{names[2]}", "山田"]


def test_two_tabs_keep_one_game(phone):
    phone.start_game()
    other = Phone(phone.page.context.new_page())
    other.page.goto(phone.page.url)
    phone.win("Ben", "Cho", "1 han", "30")
    other.win("Dee", "Aki", "Mangan")
    for tab in (phone, other):
        tab.scores(17000, 26000, 24000, 33000)


def test_a_full_store_is_said_and_its_export_opens_elsewhere(phone, open_phone, tmp_path):
    phone.start_game()
    phone.page.evaluate(FILL_THE_STORE)
    phone.win("Ben", "Cho", "Mangan")
    phone.sees("storage is full")
    backup = phone.download("Export").read_text(encoding="utf-8")

    other = open_phone()
    other.start_game()
    other.tap("Back")
    other.tap("Settings")
    for text, message in [
        (backup.replace('"winner":1', '"winner":9'), "damaged. Nothing was changed"),
        ("\ufeff" + backup + "\r\n", "Imported 1 game and 0 hands"),
    ]:
        (tmp_path / "backup.json").write_text(text, encoding="utf-8")
        other.give_file("Import", tmp_path / "backup.json")
        other.sees(message)
    other.tap("Back")
    other.tap("See all : Games")
    expect(other.page.locator(".item")).to_have_count(2)
    other.sees("33,000")


@pytest.mark.parametrize("script", [BLOCK_THE_STORE, "delete window.indexedDB"])
def test_a_blocked_or_missing_store_is_said_and_play_goes_on(open_phone, script):
    phone = open_phone(script=script)
    phone.sees("blocks storage")
    phone.score_by_taps()
    phone.pays("3,900")
    phone.tap("Back")
    phone.start_game()
    phone.win("Ben", "Cho", "Mangan")
    phone.scores(25000, 33000, 17000, 25000)


@pytest.fixture
def mid_game(phone):
    phone.sees("Ready offline")
    phone.tap("Settings")
    phone.choose("Language", "English")
    phone.tap("Back")
    phone.start_game()
    phone.win("Ben", "Cho", "Mangan")
    phone.page.evaluate("window.notReloaded = true")
    return phone


def test_an_update_in_mid_game_waits_for_consent(mid_game, host, club_site):
    phone = mid_game
    phone.page.evaluate("caches.open('another-site').then((c) => c.put('/x', new Response('')))")
    host.site = club_site
    phone.set_hidden(False)
    phone.sees("A new version is ready")
    phone.enter_win("Dee", "Aki", "1 han", "30")
    assert phone.page.evaluate("window.notReloaded")
    host.stop()
    phone.tap("Reload")
    expect(phone.page).to_have_title(re.compile("雀荘"))
    phone.record()
    phone.scores(24000, 33000, 17000, 26000)
    assert phone.page.evaluate("caches.match('/x').then(Boolean)")


def test_an_update_that_is_cut_off_changes_nothing(mid_game, host, club_site):
    phone = mid_game
    host.site, host.cut_off = club_site, "index.html"
    outcome = phone.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            await new Promise((resolve) => installing.addEventListener("statechange", resolve));
            return installing.state;
        }"""
    )
    assert outcome == "redundant"
    phone.page.reload()
    phone.scores(25000, 33000, 17000, 25000)
    expect(phone.page).to_have_title(re.compile("Riichi Scanner"))
    expect(phone.button("Reload")).to_be_hidden()

    host.cut_off = None
    phone.set_hidden(False)
    phone.tap("Reload")
    expect(phone.page).to_have_title(re.compile("雀荘"))
    phone.scores(25000, 33000, 17000, 25000)
