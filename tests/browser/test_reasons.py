"""Why a hand scores or does not, quick edits, and the reference."""

import re

from playwright.sync_api import expect


def open_reason(phone, name):
    phone.page.locator("summary", has_text=name).click()
    return phone.page.locator("details[open]", has_text=name)


def test_a_yaku_and_a_fu_open_to_their_tiles_and_the_sum_is_shown(phone):
    phone.tap("Tap tiles")
    phone.tap_tiles("123m456p12399s777z")
    phone.answer("Tsumo No riichi")
    phone.pick_win("2m")
    phone.pays("700", "1,300")
    lit = open_reason(phone, "Chun").locator(".lit .tile")
    expect(lit).to_have_count(3)
    expect(lit.first).to_have_attribute("aria-label", "red dragon")
    expect(open_reason(phone, "Middle wait")).to_contain_text("the middle tile of a run")
    phone.sees("640 × 2 = 1,280, rounded up to 1,300")


def test_a_hand_without_a_yaku_says_what_would_have_given_one(phone):
    phone.score_by_taps("123m456p234678s99s", win="2m")
    phone.sees("Declaring riichi")
    phone.sees("Drawing the winning tile yourself")


def test_a_hand_that_does_not_win_points_to_the_wrong_tile(phone):
    phone.tap("Tap tiles")
    phone.tap_tiles("234m456p234678s9s1z")
    expect(phone.button("9 bamboo, doubtful", "Tiles")).to_be_visible()
    phone.tap("Change 9 bamboo to east")
    phone.asked("How was it won?")


def test_thirteen_tiles_take_a_fourteenth_before_any_answer(phone):
    phone.tap("Tap tiles")
    phone.tap("Pon")
    phone.tap_tiles("7z23m456p23488s")
    phone.tap("Show waits")
    phone.asked("Winner’s seat?")
    phone.tap("Add a tile")
    phone.tap("Cancel")
    phone.tap("Win on 4 characters")
    phone.answer("Ron")
    phone.pays("1,000")
    phone.tap("red dragon", "Pon")
    phone.tap(re.compile("^Kan"), "Make a meld")
    phone.asked("Dora indicator?")
    phone.tap("Done")
    phone.pays("1,300")


def test_the_reference_works_offline_under_the_chosen_rules(phone):
    phone.sees("Ready offline")
    phone.page.context.set_offline(True)
    phone.tap(re.compile("^Reference"))
    expect(open_reason(phone, "Ittsu").locator(".lit")).to_have_count(9)
    phone.tap("Scores")
    four_han = phone.page.get_by_role("row", name=re.compile("^30 ")).locator("b").last
    expect(four_han).to_have_text("7,700")
    phone.choose("Rules", "WRC 2025")
    expect(four_han).to_have_text("8,000")
    phone.tap("Calculator")
    phone.choose("Han", "4 han")
    phone.tap("Dealer")
    phone.tap("Tsumo")
    phone.choose("Honba", "1")
    expect(phone.page.locator(".total strong")).to_have_text("4,100 all")
    phone.tap("Back")
    phone.tap("Settings")
    phone.choose("Language", "日本語")
    phone.tap("戻る")
    phone.tap(re.compile("^早見表"))
    phone.sees("一気通貫")
