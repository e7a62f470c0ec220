"""The whole path, from a sub-path, with the server gone."""

import gzip
import json
import re
from contextlib import suppress

import pytest
from PIL import Image
from playwright.sync_api import TimeoutError, expect

from mjbuild.reading.reader import open_reader
from mjscoring import hand_from_record, resolve_rules, score
from tests.browser.phone import PHONE, Phone, chromium_options
from tests.browser.scenes import CLOSED, write_clip


@pytest.fixture(params=["drawn", "real"])
def example(request):
    """A picture of a winning hand, and its label."""
    if request.param == "drawn":
        return request.getfixturevalue("photo"), CLOSED
    folder = request.getfixturevalue("data_dir") / "photos" / "dev"
    labels = map(json.loads, (folder / "hands.jsonl").read_text(encoding="utf-8").splitlines())
    # How many photos are read is for `mjbuild eval` to say; this needs one that is.
    with open_reader() as reader:
        for label in labels:
            reading = reader.photo(Image.open(folder / label["file"]))
            if reading["sure"] and label["win"] and reading["win"] == label["win"]:
                return folder / label["file"], label
    pytest.fail("no photo is read surely")


def answer_all(phone, win):
    """A plain ron by South in the East round, whatever the app needs to ask for that."""
    page = phone.page
    answers = {
        "Are these tiles right?": lambda: phone.tap("They are right"),
        "How was it won?": lambda: page.locator(".answers button").first.click(),
        "Winner’s seat?": lambda: phone.tap("South"),
        "Round wind?": lambda: phone.tap("East"),
        "Dora indicator?": lambda: phone.tap("None"),
        "Which tile won?": lambda: phone.pick_win(win),
    }
    question = page.locator("#question")
    while expect(question.or_(phone.payment)).to_be_visible() or question.count():
        asked = question.inner_text()
        answers.pop(asked)()
        expect(page.get_by_role("heading", name=asked)).to_be_hidden()


def shutter_if_not_sure(phone):
    question = phone.page.locator("#question")
    expect(phone.page.locator(".overlay image").or_(question).first).to_be_visible()
    with suppress(TimeoutError):
        return question.wait_for(timeout=2000)
    # The reading may still settle at this very moment.
    return phone.page.evaluate("document.querySelector('.shutter')?.click()")


def test_a_photo_the_camera_and_taps_all_score_offline(phone, host, clip, example):
    picture, label = example
    record = {key: label[key] for key in ("hand", "win", "melds") if key in label}
    points = score(hand_from_record(record), resolve_rules("tenhou")).points
    write_clip(clip, Image.open(picture))
    phone.sees("Ready offline")
    host.stop()
    phone.page.reload()

    phone.give_file("Photo", picture)
    answer_all(phone, label["win"])
    phone.pays(f"{points:,}")

    phone.tap("Back")
    phone.tap("Scan")
    shutter_if_not_sure(phone)
    answer_all(phone, label["win"])
    phone.pays(f"{points:,}")

    phone.tap("Back")
    phone.score_by_taps()
    phone.pays("3,900")


def test_the_self_check_diagnostics_and_credits_work_offline(phone, host, site):
    phone.sees("Ready offline")
    host.stop()
    phone.page.goto(host.url + "?from=a-chat-app")
    phone.tap("Settings")
    phone.tap("Self-check")
    phone.sees(f"All {len(json.loads((site / 'vectors.json').read_bytes()))} checks passed.")
    phone.tap("Back")
    phone.tap("Diagnostics")
    phone.tap("Measure")
    phone.sees(re.compile(r"[1-9]\d* frames a second, with [12]\d crops each"))
    phone.tap("Back")
    phone.tap("Credits")
    phone.sees("Jason Miller")


def test_a_cache_that_another_site_cleared_is_filled_again(phone, host):
    phone.sees("Ready offline")
    phone.page.evaluate(
        "caches.keys().then((all) => Promise.all(all.map((n) => caches.delete(n))))"
    )
    phone.page.reload()
    phone.sees("Ready offline")
    host.stop()
    phone.page.reload()
    phone.score_by_taps()
    phone.pays("3,900")


def test_the_self_check_names_a_vector_that_fails(open_phone, site):
    vectors = json.loads((site / "vectors.json").read_bytes())
    wrong = next(vector for vector in vectors if "han" in vector["expect"])
    wrong["expect"]["han"] += 1
    phone = open_phone("#/settings", service_workers="block")
    phone.page.route("**/vectors.json", lambda route: route.fulfill(json=vectors))
    phone.tap("Self-check")
    phone.sees(f"1 of {len(vectors)} checks failed")
    phone.sees(wrong["id"])


def test_chromium_finds_it_installable(playwright, host, tmp_path):
    # A throwaway context counts as incognito, where nothing can be installed.
    launch = playwright.chromium.launch_persistent_context
    with launch(tmp_path, **PHONE, **chromium_options()) as context:
        page = context.new_page()
        page.goto(host.url)
        Phone(page).sees("Ready offline")
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["scope"] == host.url
    assert {icon["purpose"] for icon in json.loads(manifest["data"])["icons"]} == {
        "any",
        "maskable",
    }


def test_the_policy_allows_no_other_origin(phone):
    meta = phone.page.locator("meta[http-equiv=Content-Security-Policy]")
    rules = dict(rule.split(maxsplit=1) for rule in meta.get_attribute("content").split("; "))
    assert rules["default-src"] == "'self'"
    assert set(" ".join(rules.values()).split()) <= {
        "'self'",
        "'none'",
        "'wasm-unsafe-eval'",
        "blob:",
    }


def test_the_site_is_inside_its_size_budget(site):
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    assert sum(map(len, files)) <= 1_500_000
    assert sum(len(gzip.compress(content, 6)) for content in files) <= 700_000
