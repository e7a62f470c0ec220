"""Every screen passes the checks of `audit.py`."""

import re

import pytest
from PIL import Image

from mjscoring.tiles import parse_tiles
from tests.browser.audit import faults_of
from tests.browser.phone import AS_IN_SAFARI, tile_name
from tests.browser.scenes import CLOSED, draw, write_clip


@pytest.fixture
def audit():
    faults = []

    def audit(phone, text):
        phone.sees(text)
        faults.extend(f"{text} ({view}): {fault}" for view, fault in faults_of(phone, text))

    yield audit
    assert not faults, "\n".join(faults)


def test_the_screens_of_a_hand(open_phone, audit, clip, tmp_path):
    write_clip(clip, Image.new("RGB", (1280, 720), "green"))
    scene = draw({"hand": "234m406p23466s", "melds": [("pon", "777z")], "dora": "1m"})
    scene.save(tmp_path / "hand.jpg", quality=92)
    phone = open_phone(script=AS_IN_SAFARI)
    audit(phone, "Add to Home Screen")
    phone.tap("Scan")
    audit(phone, "Point at the hand")
    phone.give_file("Photo", tmp_path / "hand.jpg")
    phone.accept_reading()
    audit(phone, "How was it won?")
    phone.tap("red 5 circles", "Tiles")
    audit(phone, "Did you mean")
    phone.tap("Close")
    phone.tap("Tsumo")
    audit(phone, "Winner’s seat?")
    phone.tap("South")
    audit(phone, "Use these")
    phone.tap(re.compile("Use these"))
    phone.tap(re.compile("^Won on"))
    audit(phone, "Which tile won?")
    phone.pick_win("2m")
    phone.page.locator("summary", has_text="Chun").click()
    audit(phone, "Dealer pays")
    phone.tap("Check on the photo")
    audit(phone, "Pinch to zoom")
    phone.button("2 characters, winning tile").press("Enter")
    audit(phone, "Leave out")
    phone.tap("Done")
    phone.tap(re.compile("^Indicator"))
    audit(phone, "Remove")
    phone.tap("Close")
    phone.tap("4 bamboo", "Tiles")
    phone.tap("Remove")
    audit(phone, "Waits")
    phone.tap("Add a tile")
    audit(phone, "Show waits")
    phone.tap_tiles("9s")
    audit(phone, "Not a winning hand")
    phone.tap("Back")
    audit(phone, "The installed app starts empty")
    draw(CLOSED).crop((0, 0, 800, 720)).save(tmp_path / "part.jpg")
    phone.give_file("Photo", tmp_path / "part.jpg")
    audit(phone, "Are these tiles right?")
    phone.tap("Back")
    phone.tap("See all : Hands")
    audit(phone, "Unfinished")


def test_the_screens_of_a_game(phone, audit):
    phone.tap(re.compile("^New game"))
    audit(phone, "In seat order")
    phone.tap("Back")
    phone.start_game(["Aki", "Bartholomew Featherstonehaugh", "Cho", "Dee"])
    phone.tap("Riichi", "Cho")
    audit(phone, "Tap the winner")
    phone.enter_win("Dee", "Cho", "2 han", "30")
    audit(phone, "If the riichi discard")
    phone.tap("Yakuman")
    audit(phone, "Liable")
    phone.tap("Nagashi")
    audit(phone, "Who made it")
    phone.tap("Draw")
    phone.record()
    audit(phone, "Standings")
    phone.tap("Undo: the deal East 1")
    audit(phone, "Taken back")
    phone.tap("Table settings")
    phone.open_options()
    phone.page.get_by_role("switch", name="Ippatsu").click()
    audit(phone, "Starting points")
    phone.tap("Delete the game")
    audit(phone, "for good?")
    phone.tap("Cancel")
    phone.tap("End the game now")
    audit(phone, "Final results")
    phone.tap("Back")
    phone.tap("See all : Games")
    audit(phone, "Ended early")


def test_the_screens_of_a_club(open_phone, audit):
    phone = open_phone(permissions=[])
    phone.start_game(["Aki", "Bartholomew Featherstonehaugh", "Cho", "Dee"])
    phone.tap("Enter only the final scores")
    audit(phone, "Together 0 of")
    phone.tap("Back")
    phone.win("Dee", "Cho", "Mangan")
    phone.tap("Penalty")
    phone.page.get_by_role("spinbutton", name="Aki").fill("-1000")
    phone.tap("Save")
    audit(phone, "needs a reason")
    phone.page.get_by_label("Reason").fill("Late")
    phone.record("Save")
    phone.tap("Table settings")
    phone.page.get_by_role("switch", name="Turn each score").click()
    phone.tap("Back")
    phone.tap("Timer")
    audit(phone, "Or call time now")
    phone.tap("Finish this deal")
    audit(phone, "Last deal")
    phone.tap("Who needs what")
    audit(phone, "The least to move up")
    phone.tap("Back")
    phone.win("Aki", "Cho", "1 han", "30")
    phone.tap("Send")
    audit(phone, "The organiser scans")
    phone.tap("Back")
    phone.tap("Standings")
    phone.tap("Season")
    phone.open_options()
    audit(phone, "Running total")
    phone.tap("Merge names")
    audit(phone, "Count two spellings")
    phone.tap("Back")
    phone.tap("Gather games")
    phone.page.get_by_role("textbox").fill("hello")
    phone.tap("Add")
    audit(phone, "not the link of a game")
    phone.tap("Scan codes")
    audit(phone, "The camera is not allowed")
    phone.page.goto(phone.page.url.replace("gather/scan", "new"))
    audit(phone, "Tap to seat")


def test_the_other_screens(open_phone, audit, host, photo):
    phone = open_phone("#/settings", permissions=[])
    phone.give_file("Import", photo)
    audit(phone, "not a file exported by this app")
    phone.tap("Close")
    phone.tap("Diagnostics")
    phone.tap("Measure")
    audit(phone, "frames a second")
    for fragment, text in {
        "self-check": "checks passed",
        "credits": "Jason Miller",
        "reference": "Closed only",
        "reference/scores": "Haneman",
        "reference/calculator": "Base points",
        "reference/camera": "closed kan",
        "shared/1.x": "This link is damaged",
        "hand/x/scan": "The camera is not allowed",
    }.items():
        phone.page.goto(f"{host.url}#/{fragment}")
        audit(phone, text)


def test_a_hand_and_a_deal_are_entered_by_keyboard_alone(phone):
    for name in ["Tap tiles", *map(tile_name, parse_tiles("234m567p23466678s"))]:
        phone.key_to(name)
    for name in ["Ron No riichi", "South", "east"]:
        phone.key_to(name)
    phone.asked("Which tile won?")
    phone.key_to("2 characters")
    phone.pays("2,000")
    for name in ["Back", "New game", "Start"]:
        phone.key_to(name)
    phone.asked("East 1")
    phone.key_to("Draw")
    phone.key_to("Record")
    phone.asked("East 2")
