"""A club's evening: several tables, one organiser, and the standings."""

import csv
import io
import json
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from mjscoring.games import season_standings
from tests.browser.scenes import write_clip
from tests.stored_games import reference_game

KEEP_LINKS = """navigator.share = async ({ url }) => void (window.link = url);
delete window.BarcodeDetector;"""
ODD_NAME = "<img src=x> 山田"
HANDS = {"234m406p23466678s": "2m", "345678m22345p567s": "5s", "223344m567p33456s": "7p"}


def finish(phone):
    phone.tap("Table settings")
    phone.tap("End the game now")
    phone.asked("Final results")


def link_of(phone):
    phone.tap("Send")
    phone.tap("Share the link")
    phone.tap("Back")
    return phone.page.evaluate("link")


def paste(phone, text, *outcomes):
    receipts = phone.page.locator(".receipt > b")
    earlier = receipts.all_inner_texts()
    phone.page.get_by_role("textbox", name="Paste links").fill(text)
    phone.page.keyboard.press("Enter")
    expect(receipts).to_contain_text([*reversed(outcomes), *earlier])


def stored_games(phone, host):
    phone.page.goto(f"{host.url}#/settings")
    return json.loads(phone.download("Export").read_text(encoding="utf-8"))["games"]


def standings(phone):
    with phone.download("Save as CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_two_phones_play_two_games_each_and_a_third_gathers_them(open_phone, host):
    one, two, organiser = (open_phone(script=KEEP_LINKS) for _ in range(3))
    one.start_game()
    one.tap("Riichi", "Ben")
    one.win("Ben", "Cho", "3 han", "40")
    one.win("Dee", "Tsumo", "Mangan")
    finish(one)
    links = [link_of(one)]

    two.start_game(["Eri", "Fay", ODD_NAME, "Gus"], rules="WRC 2025")
    two.win(ODD_NAME, "Eri", "Haneman")
    two.tap("Penalty")
    two.page.get_by_label("Reason").fill("Late")
    two.tap("The result")
    two.page.get_by_role("spinbutton", name="Fay").fill("-7.5")
    two.record("Save")
    finish(two)
    links.append(link_of(two))

    one.tap("Back")
    one.start_game(["Aki", "Eri", "Ben", "Fay"])
    one.win("Aki", "Fay", "2 han", "30")
    finish(one)
    uncorrected = link_of(one)
    one.tap(re.compile("^East 1 Ron"))
    one.tap("Ben", "Dealt in")
    one.tap("Baiman")
    one.record("Save")
    corrected = link_of(one)

    two.tap("Back")
    two.start_game(["Cho", "Dee", ODD_NAME, "gus"])
    two.tap("Enter only the final scores")
    for name, score in {"Cho": 51000, "Dee": 41200, ODD_NAME: -2200, "gus": 31000}.items():
        two.page.get_by_role("spinbutton", name=name).fill(str(score))
    two.tap("Save")
    two.sees("add up to 121000, not 120000")
    two.page.get_by_role("spinbutton", name="gus").fill("30000")
    two.record("Save")
    links.append(link_of(two))

    organiser.page.goto(links[0])
    organiser.sees("Added")
    paste(organiser, f"Table 2: {links[1]}, and ({links[2]}).", "Added", "Added")
    paste(organiser, links[1], "Already here")
    paste(organiser, uncorrected, "Added")
    paste(organiser, corrected[:-9], "damaged or cut short")
    paste(organiser, corrected[:-30] + corrected[-30:-8].swapcase() + corrected[-8:], "damaged")
    paste(organiser, corrected, "Corrected")
    paste(organiser, uncorrected, "Already here, or older")
    organiser.tap("Standings")
    organiser.asked("4 players · 4 games")
    expect(organiser.page.locator("img")).to_have_count(0)

    records = sorted(stored_games(one, host) + stored_games(two, host), key=lambda g: g["created"])
    expected = season_standings((g["id"], reference_game(g["game"])[0]) for g in records)[4]
    assert len(expected) == 9
    expect(organiser.page.locator(".standings bdi")).to_have_text([p.name for p in expected])
    for row, player in zip(standings(organiser), expected, strict=True):
        assert row.pop("player").removeprefix("'") == player.name
        places = dict(zip(("first", "second", "third", "fourth"), player.places, strict=True))
        wanted = {key: places[key] if key in places else getattr(player, key) for key in row}
        found = {key: float(text) if text else None for key, text in row.items()}
        assert found == pytest.approx(wanted, abs=1e-4)
    assert Image.open(organiser.download("Share a picture")).size == (1080, 12 * 72)

    organiser.tap("Merge names")
    organiser.choose("The name", "gus")
    organiser.choose("Counts as", "Cho")
    organiser.sees("sat in one game")
    organiser.choose("Counts as", "Gus")
    organiser.tap("Merge")
    organiser.tap("Back")
    expect(organiser.page.locator(".standings bdi")).to_have_count(8)
    organiser.tap("Merge names")
    organiser.tap("Undo: gus")
    organiser.tap("Back")
    expect(organiser.page.locator(".standings bdi")).to_have_count(9)
    organiser.open_options()
    organiser.page.get_by_role("switch").first.click()
    organiser.asked("4 players · 3 games")


def long_game(riichi_share):
    """A backup with 19 deals up to South 4, of which 15 are wins with their hands."""
    rng, events = random.Random(16), []

    def add(**event):
        events.append(
            {"id": "".join(rng.choices("0123456789abcdefghijklmnopqrstuvwxyz", k=7))} | event
        )

    for number in range(8):
        dealer = number % 4
        for kind in ["repeat", *["draw"] * (number % 2), "pass"][: 2 if number == 7 else 3]:
            for player in range(4):
                if rng.random() < riichi_share:
                    add(type="riichi", player=player)
            winner = dealer if kind == "repeat" else (dealer + rng.randint(1, 3)) % 4
            hand, win = rng.choice(list(HANDS.items()))
            call = {
                "winner": winner,
                "liableYakuman": 1,
                "hand": {"hand": hand, "win": win, "flags": []},
            }
            dora, ura = ([f"{rng.randint(1, 7)}z"] for _ in range(2))
            deal = {"indicators": {"dora": dora, "ura": ura, "enough": {"dora": 0, "ura": 0}}}
            if kind == "draw":
                deal |= {"kind": "exhaustive", "calls": [], "tenpai": [dealer]}
            else:
                source = rng.choice(["tsumo", *(each for each in range(4) if each != winner)])
                deal |= {"kind": "win", "calls": [call], "tenpai": [], "from": source}
            add(type="deal", culprits=[], **deal)
    players = [{"name": name} for name in ("佐々木 小次郎", "Bartholomew", "Cho", "Dee")]
    game = {
        "id": "0k3x9a11c0pq7z",
        "created": 1_790_000_000_000,
        "updated": 1_790_003_000_000,
        "game": {"players": players, "rules": {"preset": "mleague"}, "events": events},
        "entries": [],
        "clock": {"1c0pq7z": len(events)},
        "revisions": {f"#{e['id']}": ["1c0pq7z", at + 1] for at, e in enumerate(events)},
    }
    backup = {"format": "mjbuild-backup", "version": 2, "games": [game], "hands": [], "rules": []}
    return {"name": "b.json", "mimeType": "application/json", "buffer": json.dumps(backup).encode()}


@pytest.mark.parametrize("riichi_share", [0.2, 1])
def test_a_game_of_20_deals_goes_in_one_code(open_phone, host, clip, riichi_share):
    table, organiser = open_phone("#/settings"), open_phone("#/gather", script=KEEP_LINKS)
    table.give_file("Import", long_game(riichi_share))
    table.sees("Imported 1 game")
    table.tap("Close")
    table.page.goto(f"{host.url}#/game/0k3x9a11c0pq7z")
    table.win("Cho", "Dee", "Mangan")
    expect(table.page.locator(".deal")).to_have_count(20)
    results = table.page.locator(".standings tbody tr").all_text_contents()
    table.tap("Send")
    table.sees("The hands do not fit")
    shot = table.page.screenshot()
    picture = Image.open(io.BytesIO(shot)).convert("RGB")
    assert picture.width == 390

    organiser.give_file("Photo", {"name": "shot.png", "mimeType": "image/png", "buffer": shot})
    organiser.sees("Added")
    held = picture.crop((0, 40, 390, 470)).resize((580, 640), Image.Resampling.BICUBIC)
    write_clip(clip, held.rotate(5, Image.Resampling.BICUBIC, expand=True))
    organiser.tap("Scan codes")
    organiser.sees("Already here")
    organiser.page.goto(table.page.url.removesuffix("/send"))
    expect(organiser.page.locator(".standings tbody tr")).to_have_text(results)


def test_the_timer_outlives_a_reload_and_ends_the_game(phone):
    phone.page.clock.install()
    phone.page.reload()
    phone.start_game()
    phone.tap("Timer")
    phone.page.get_by_label("Minutes").fill("50")
    phone.page.keyboard.press("Enter")
    phone.sees(re.compile("50:00|49:"))
    phone.page.clock.fast_forward("30:00")
    phone.page.reload()
    phone.sees(re.compile("20:00|1[89]:"))
    phone.page.clock.fast_forward("21:00")
    phone.tap("Play one more after it")
    phone.win("Ben", "Cho", "Mangan")
    phone.sees("Last deal")

    # Aki has 25,000 and Ben 33,000; equal scores go to the earlier seat.
    phone.tap("Who needs what")
    phone.tap("Aki", "Player")
    expect(phone.page.locator(".gap")).to_have_text(["Ben −8,000", "Cho +8,000", "Dee 0"])
    needs = ["Tsumo 1,500 / 2,900", "Ron: Ben 4,500", "Ron: Cho 8,000", "Ron: Dee 8,000"]
    expect(phone.page.locator(".need")).to_contain_text(needs)
    phone.tap("Back")
    phone.win("Aki", "Ben", "2 han", "70")
    phone.asked("Final results · Time is up")
    expect(phone.page.locator(".standings bdi").first).to_have_text("Aki")


def test_a_forgotten_deal_the_dealers_stop_and_yakitori(phone):
    phone.tap(re.compile("^New game"))
    phone.choose("Length", "East only")
    phone.open_options()
    phone.page.get_by_role("switch", name="That dealer may choose").click()
    phone.page.get_by_role("spinbutton", name="Yakitori").fill("10")
    phone.choose("Least han, without dora", "Two")
    phone.tap("Start")
    phone.tap("Win")
    phone.tap("Player 2", "Winner")
    phone.tap("Player 1", "Dealt in")
    expect(phone.button("1 han")).to_be_disabled()
    phone.tap("Mangan")
    phone.record()
    phone.win("Player 4", "Player 2", "Mangan")
    phone.tap(re.compile("^East 2 Ron"))
    phone.tap("Insert a forgotten deal before this one")
    expect(phone.button("Save")).to_be_disabled()
    phone.tap("Player 3", "Winner")
    phone.tap("Player 1", "Dealt in")
    phone.tap("Mangan")
    phone.record("Save")
    phone.asked("East 4")
    phone.win("Player 4", "Player 3", "Mangan")
    phone.scores(9000, 25000, 21000, 45000)
    phone.tap("Stop the game")
    phone.asked("Final results · Dealer stops")
    phone.sees("yakitori −10")


def test_players_are_picked_and_seated_without_typing(phone):
    def seats():
        return [field.input_value() for field in phone.page.locator(".name input").all()]

    phone.start_game()
    phone.tap("Back")
    phone.tap(re.compile("^New game"))
    phone.tap("Aki")
    phone.tap("Cho")
    phone.tap("Cho")
    phone.tap("Aki")
    phone.button("Move seat 4 up").press("Enter")
    expect(phone.page.get_by_role("textbox", name="West")).to_have_value("Dee")
    assert seats() == ["Cho", "Ben", "Dee", "Aki"]
    phone.page.evaluate("Math.random = () => 0.99")
    phone.tap("Draw the seats")
    expect(phone.page.get_by_role("textbox", name="East")).to_have_value("Aki")
    phone.page.get_by_role("textbox", name="North").fill("Ben ")
    phone.tap("Start")
    phone.sees("Two players have the same name")


def test_a_clubs_named_rules_come_with_its_site(open_phone, host, club_site):
    host.site = club_site
    phone = open_phone("#/new")
    expect(phone.select("ルール").locator("option:checked")).to_have_text("League")
    phone.choose("ルール", "Sanma <night>")
    phone.tap("対局開始")
    phone.asked("Sanma <night>")
    phone.scores(35000, 35000, 35000)
