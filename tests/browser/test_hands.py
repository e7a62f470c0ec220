"""A hand from its tiles to its result, outside any game."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import tile_name

NO_SHARE_SHEET = "delete Navigator.prototype.share"


def test_conditions_change_in_place_and_none_carries_over(phone):
    phone.score_by_taps()
    phone.pays("3,900")
    expect(phone.button("Ippatsu")).to_be_hidden()
    expect(phone.button("Haitei")).to_be_hidden()
    phone.choose("Won by", "Tsumo")
    phone.pays("1,300", "2,600")
    phone.choose("Seat", "East")
    phone.choose("Honba", "2")
    phone.pays("2,800 all")
    phone.choose("Riichi", "Riichi")
    phone.asked("Ura indicator?")
    expect(phone.payment).to_be_hidden()
    phone.tap_tiles("9p")
    phone.tap("Ippatsu")
    phone.pays("6,200 all")
    phone.page.locator("summary", has_text="Ippatsu").click()
    phone.sees("Won within one turn of riichi")
    phone.page.reload()
    phone.pays("6,200 all")

    phone.tap("Back")
    phone.score_by_taps()
    phone.pays("3,900")


def test_melds_are_made_unmade_and_undone(phone):
    phone.score_by_taps()
    phone.tap("7 bamboo", "Tiles")
    phone.tap(re.compile("^Chi"), "Make a meld")
    phone.pays("2,000")
    expect(phone.group("Chi").locator(".turned")).to_have_count(1)
    phone.sees("Open hand without fu")
    phone.tap("Undo")
    phone.pays("3,900")
    phone.tap("7 bamboo", "Tiles")
    phone.tap(re.compile("^Chi"), "Make a meld")
    phone.tap("7 bamboo", "Chi")
    phone.tap("Not a meld")
    expect(phone.group("Chi")).to_be_hidden()
    phone.pays("3,900")


def test_the_keypad_offers_no_fifth_copy(phone):
    phone.tap("Tap tiles")
    phone.tap("Pon")
    phone.tap_tiles("1z1z0p")
    for tile in ("1z", "0p"):
        expect(phone.button(tile_name(tile), phone.page.locator(".keypad"))).to_be_disabled()


def test_hands_that_pay_nothing_explain_themselves(phone):
    phone.score_by_taps("123m456p234678s99s", win="2m")
    phone.asked("No yaku")
    phone.sees("needs at least one yaku")
    phone.tap("1 characters", "Tiles")
    phone.tap_tiles("7z")
    phone.asked("Not a winning hand")
    phone.sees("It needs four sets and a pair")


def test_thirteen_tiles_show_what_each_wait_pays(phone):
    phone.tap("Tap tiles")
    phone.tap_tiles("23m456p23455678s")
    phone.tap("Show waits")
    phone.answer(how="No riichi")
    rows = phone.page.locator("tbody tr")
    expect(rows.locator("b")).to_have_text(["1,000", "400 / 700", "2,000", "700 / 1,300"])
    expect(rows.first.get_by_role("img", name="1 characters")).to_be_visible()


def test_the_back_button_closes_a_sheet_and_then_the_hand(phone):
    phone.score_by_taps()
    phone.tap("7 bamboo", "Tiles")
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
    phone.pays("3,900")
    phone.page.go_back()
    phone.tap(re.compile("^3,900"))
    phone.pays("3,900")


def test_a_link_shares_the_hand_and_a_damaged_one_says_so(open_phone, host):
    sender = open_phone(script=NO_SHARE_SHEET, permissions=["clipboard-read", "clipboard-write"])
    sender.score_by_taps()
    sender.choose("Rules", "WRC 2025")
    sender.tap("Share")
    sender.sees("The link is copied")
    fragment = sender.page.evaluate("navigator.clipboard.readText()").removeprefix(host.url)
    assert fragment.startswith("#/shared/")

    receiver = open_phone(fragment)
    receiver.pays("2,000")
    for damaged in (fragment[:-9], fragment[:40] + fragment[41:], "#/shared/%E0%A4%A"):
        receiver.page.goto(host.url + damaged)
        receiver.sees("This link is damaged")
        receiver.tap("To the start")


def test_the_language_follows_the_browser(open_phone):
    phone = open_phone(locale="ja-JP")
    phone.tap("手入力")
    for name in [*"二三四二三四五六七五六七八八"]:
        phone.tap(f"{name}筒", phone.page.locator(".keypad"))
    phone.asked("和了り方は？")
    assert phone.page.evaluate("document.documentElement.lang") == "ja"


def test_a_club_sets_name_colours_icon_language_and_rules(open_phone, host, club_site):
    host.site = club_site
    phone = open_phone()
    phone.asked('雀荘 <b> & "Co"')
    expect(phone.page).to_have_title('雀荘 <b> & "Co"')
    expect(phone.page.locator("header")).to_have_css("background-color", "rgb(255, 215, 0)")
    expect(phone.page.locator("header")).to_have_css("color", "rgb(0, 0, 0)")
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(255, 240, 245)")
    assert Image.open(club_site / "icon-192.png").convert("RGB").getpixel((96, 96)) == (0, 0, 255)
    phone.tap("設定")
    phone.choose("言語", "English")
    phone.tap("Back")
    phone.score_by_taps("234m456p23466678s")
    phone.choose("Honba", "1")
    phone.pays("3,500")
