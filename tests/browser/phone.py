"""Drives the app as a player does: by what the buttons say."""

import re
import shutil

from playwright.sync_api import expect

from mjscoring.tiles import parse_tiles

PHONE = {
    "viewport": {"width": 390, "height": 780},
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
}
# A script taps faster than a finger, which the app would take for double taps. So each tap is
# dated `tapGap` milliseconds after the one before it.
PACE_THE_TAPS = """if (!window.tapGap) {
    window.tapGap = 1000;
    let clock = 0;
    const dates = new WeakMap();
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { configurable: true, get() {
        const gap = this.type === "pointerdown" ? tapGap : 0;
        if (!dates.has(this)) dates.set(this, (clock += gap));
        return dates.get(this);
    }});
}"""
AS_IN_SAFARI = "navigator.standalone = false;"
SUITS = {"m": "characters", "p": "circles", "s": "bamboo"}
HONOURS = ["east", "south", "west", "north", "white dragon", "green dragon", "red dragon"]


def chromium_options(clip=None):
    """The Chromium on the PATH, or else Playwright's own, with a camera that shows `clip`."""
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None)
    options = {"executable_path": path} if path else {"channel": "chromium"}
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={clip}"]
    return options | {"args": camera if clip else []}


def tile_name(tile):
    digit, suit = tile
    if suit == "z":
        return HONOURS[int(digit) - 1]
    return f"red 5 {SUITS[suit]}" if digit == "0" else f"{digit} {SUITS[suit]}"


class Phone:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        page.add_init_script(PACE_THE_TAPS)
        page.evaluate(PACE_THE_TAPS)

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def button(self, name, within=None):
        scope = self.group(within) if isinstance(within, str) else within or self.page
        button = scope.get_by_role("button", name=name, exact=True)
        return button.or_(scope.get_by_role("link", name=name, exact=True))

    def tap(self, name, within=None):
        self.button(name, within).first.click()
        self.taps += 1

    def key_to(self, name):
        """Presses Tab until a control whose name starts so has the focus, then Enter."""
        controls = self.button(re.compile(f"^{name}"))
        expect(controls.first).to_be_visible()
        # The tiles of the hand have the same names as the keys.
        wanted = controls.last.element_handle()
        for _ in range(200):
            if wanted.evaluate("(control) => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def tap_tiles(self, tiles):
        for tile in parse_tiles(tiles):
            self.tap(tile_name(tile), self.page.locator(".keypad"))

    def choose(self, label, option):
        self.select(label).select_option(label=option)

    def select(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True)

    def asked(self, question):
        expect(self.page.get_by_role("heading", name=question)).to_be_visible()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def wind(self, question, wind):
        self.asked(question)
        self.tap(re.compile(f"^{wind}"))

    @property
    def payment(self):
        return self.page.get_by_role("region", name="Payment")

    def pays(self, *amounts):
        expect(self.payment.locator("strong")).to_have_text(list(amounts))

    def answer(self, how="Ron No riichi", seat="South", dora="1z"):
        self.tap(how)
        self.wind("Winner’s seat?", seat)
        self.tap_tiles(dora)

    def accept_reading(self):
        """For tests to which it does not matter whether the reading was sure."""
        if self.page.locator("#question").inner_text() == "Are these tiles right?":
            self.tap("They are right")

    def give_file(self, button, file):
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files(file)

    def download(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.path()

    def start_game(self, names=("Aki", "Ben", "Cho", "Dee"), rules=None):
        self.tap(re.compile("^New game"))
        if rules:
            self.choose("Rules", rules)
        for wind, name in zip(["East", "South", "West", "North"], names, strict=False):
            self.page.get_by_role("textbox", name=wind).fill(name)
        self.tap("Start")
        self.asked("East 1")

    def enter_win(self, winner, source, han, fu=None):
        self.tap("Win")
        self.tap(winner, "Winner")
        self.tap(source, "Dealt in")
        self.tap(han, "Han")
        if fu:
            self.tap(fu, "Fu")

    def record(self, button="Record"):
        self.tap(button)
        expect(self.button("Table settings")).to_be_visible()
        # The browser steps back in its own time, and a reload before that would open the form.
        expect(self.page).to_have_url(re.compile("#/game/[^/]+$"))

    def win(self, *win):
        self.enter_win(*win)
        self.record()

    def scores(self, *scores):
        expect(self.page.locator(".player strong")).to_have_text([f"{s:,}" for s in scores])

    def score_by_taps(self, tiles="234m406p23466678s", win="2m"):
        self.tap("Tap tiles")
        self.tap_tiles(tiles)
        self.answer()
        self.pick_win(win)

    def undo(self, action):
        self.tap(f"Undo: {action}")
        self.sees(f"Taken back: {action}")

    def confirm(self, button):
        self.tap(button, self.page.get_by_role("dialog"))

    def open_options(self):
        self.page.locator("summary").click()

    def pick_win(self, tile):
        self.tap(tile_name(tile), self.page.get_by_role("region", name="Which tile won?"))

    def set_hidden(self, hidden):
        """Headless Chromium never hides a page, so the page is told that it has been."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def until(self, condition):
        """Waits for a JavaScript expression. The site's policy forbids `wait_for_function`."""
        self.page.evaluate(
            f"""async () => {{
                for (let tries = 0; !({condition}); tries++) {{
                    if (tries > 600) throw new Error("it never became true");
                    await new Promise((resolve) => setTimeout(resolve, 50));
                }}
            }}"""
        )
