"""A player who goes back, mis-taps or changes their mind loses nothing and pays nothing wrong."""

import re

from playwright.sync_api import expect

PINFU = "234m456p23455678s"


def enter_hand(phone, winner, source, tiles=PINFU):
    phone.tap(re.compile(winner), winner)
    phone.tap(source, "Dealt in")
    phone.tap("Tap tiles")
    phone.tap_tiles(tiles)


def test_indicators_are_looked_at_added_and_changed_without_loss(phone):
    phone.tap("Tap tiles")
    phone.tap_tiles(PINFU)
    phone.answer("Ron Riichi", dora="9p")
    phone.asked("Ura indicator?")
    phone.tap_tiles("1m")
    phone.pick_win("2m")
    phone.pays("7,700")
    for opener in ("^Indicator 9 circles", "^Won on", "^Add a dora"):
        phone.tap(re.compile(opener))
        phone.page.go_back()
        phone.pays("7,700")
    phone.tap("Add a dora indicator")
    phone.tap_tiles("7z")
    phone.asked("Ura indicator?")
    expect(phone.button("Done").or_(phone.button("None"))).to_be_hidden()
    phone.tap_tiles("6z")
    phone.pays("7,700")
    phone.tap(re.compile("^Indicator 9 circles"))
    phone.tap_tiles("4s")
    phone.pays("12,000")


def test_back_shows_the_previous_question_and_then_the_start(phone):
    phone.tap("Tap tiles")
    phone.tap_tiles(PINFU)
    phone.tap("Ron No riichi")
    phone.wind("Winner’s seat?", "South")
    phone.asked("Dora indicator?")
    phone.page.go_back()
    phone.asked("Winner’s seat?")
    phone.tap("Back")
    phone.asked("How was it won?")
    phone.tap("Tsumo No riichi")
    phone.asked("Dora indicator?")
    phone.tap("None")
    phone.pick_win("2m")
    phone.pays("700", "1,300")
    phone.until("history.state.trail.length === 2")
    phone.page.go_back()
    phone.sees("Point at a winning hand")


def test_back_leads_neither_to_an_earlier_game_nor_to_a_deleted_one(phone):
    phone.start_game(rules="WRC 2025")
    phone.tap("Table settings")
    phone.tap("End the game now")
    phone.tap("Play again")
    phone.tap("Start")
    phone.asked("East 1")
    phone.until("history.state.trail.length === 2")
    phone.page.go_back()
    phone.tap("See all : Games")
    phone.tap(re.compile("^East 1"))
    phone.tap("Table settings")
    phone.tap("Delete the game")
    phone.confirm("Delete")
    expect(phone.page.locator(".item")).to_have_count(1)
    phone.until("history.state.trail.length === 2")
    phone.page.go_back()
    phone.tap(re.compile("^New game"))
    expect(phone.select("Rules").locator(":checked")).to_have_text("WRC 2025")


def test_a_hand_outlives_a_look_at_a_past_deal_and_a_tap_on_another_seat(phone):
    phone.start_game()
    phone.win("Aki", "Cho", "1 han", "30")
    enter_hand(phone, "Ben", "Dee")
    phone.tap("Riichi")
    phone.asked("Dora indicator?")
    phone.tap("Undo")
    phone.tap("No riichi")
    phone.tap("None")
    phone.pick_win("2m")
    phone.tap("Use this hand")
    phone.tap("Back")
    phone.scores(26500, 25000, 23500, 25000)
    phone.tap(re.compile("^East 1 Ron"))
    phone.tap("Back")
    phone.tap(re.compile("Cho"), "Cho")
    phone.sees("Use the hand entered for Ben")
    phone.tap("Back")
    phone.tap(re.compile("Ben"), "Ben")
    phone.record()
    phone.scores(26500, 27300, 23500, 22700)


def test_a_correction_that_takes_a_yaku_away_is_said_beside_the_results(phone):
    phone.start_game()
    phone.win("Ben", "Cho", "1 han", "30")
    enter_hand(phone, "Cho", "Dee", "234m456p23499s222z")
    phone.tap("No riichi")
    phone.tap("None")
    phone.tap("Use this hand")
    phone.record()
    phone.tap("Draw")
    phone.tap("Chombo")
    phone.tap("Dee", "Offender")
    phone.record()
    phone.sees("Chombo · Dee")
    phone.tap("Table settings")
    phone.tap("End the game now")
    phone.tap(re.compile("^East 1 Ron"))
    phone.tap("Draw")
    phone.tap("Aki", "Tenpai")
    phone.record("Save")
    phone.asked("Not final")
    phone.tap("East 1: No yaku")
    phone.tap("By han and fu")
    phone.confirm("Remove")
    phone.tap("Mangan")
    phone.record("Save")
    phone.asked("Final results")


def test_head_bump_decides_and_says_so(phone):
    phone.start_game(rules="M.League")
    phone.enter_win("Dee", "Aki", "Haneman")
    phone.tap("Ben", "Winner")
    phone.sees("Head bump: Ben is first in turn after Aki")
    expect(phone.button("Record")).to_be_disabled()
    phone.tap("Mangan")
    phone.record()
    phone.scores(17000, 33000, 25000, 25000)


def test_the_hand_shows_what_a_liable_player_pays(phone):
    phone.start_game()
    enter_hand(phone, "Ben", "Aki", "")
    for dragon in ("5z", "6z", "7z"):
        phone.tap("Pon")
        phone.tap_tiles(dragon)
    phone.tap_tiles("234m99p")
    phone.tap("None")
    phone.tap("Use this hand")
    phone.choose("Liable", "Cho")
    phone.tap(re.compile("Yakuman$"))
    phone.pays("16,000", "16,000")
    phone.sees("Cho pays")


def test_changes_in_quick_succession_all_count(phone):
    phone.tap(re.compile("^New game"))
    phone.open_options()
    phone.page.get_by_role("spinbutton", name="Starting points").fill("30000")
    # As on iOS, where a tap on a button or switch leaves the focus in the field.
    phone.page.evaluate(
        """() => ["[role=switch]", ".dock button"]
            .forEach((s) => document.querySelector(s).click())"""
    )
    phone.scores(30000, 30000, 30000, 30000)
    phone.enter_win("Player 2", "Player 3", "1 han", "30")
    phone.page.evaluate(
        """() => ["3 han", "40"].forEach((text) =>
            [...document.querySelectorAll("button")].find((b) => b.textContent === text).click())"""
    )
    phone.sees("+5,200")


def test_house_rules_have_names_and_outlive_picking_a_preset(phone):
    phone.tap("Settings")
    phone.open_options()
    phone.page.get_by_role("spinbutton", name="Starting points").fill("35000")
    phone.page.get_by_role("switch", name="Ippatsu").click()
    expect(phone.page.get_by_role("switch", name="Ippatsu")).not_to_be_checked()
    phone.page.get_by_role("textbox", name="Name of these rules").fill("Friday")
    first = phone.page.get_by_role("spinbutton", name="Place 1")
    first.fill("25")
    first.blur()
    phone.sees("adds up to 5, not 0")
    phone.choose("Rules", "WRC 2025")
    expect(first).to_have_value("15")
    phone.tap("Back")
    phone.start_game(rules="Friday")
    phone.asked("Friday")
    phone.scores(35000, 35000, 35000, 35000)
