import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings
from tests.browser.host import Host
from tests.browser.phone import PHONE, Phone, chromium_options
from tests.browser.scenes import CLOSED, draw, write_clip

# Only a failing test waits this long.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("default") / "site"
    build_site(out, Settings())
    return out


@pytest.fixture(scope="session")
def club_site(tmp_path_factory):
    """A site with every setting changed. It also serves as a later version of `site`."""
    folder = tmp_path_factory.mktemp("club")
    Image.new("RGB", (300, 200), "#0000ff").save(folder / "logo.png")
    (folder / "rules.toml").write_text('preset = "wrc"\nhonba_value = 1500\n')
    settings = Settings(
        name='雀荘 <b> & "Co"',
        short_name="雀荘",
        theme_colour="#ffd700",
        background_colour="#fff0f5",
        icon=folder / "logo.png",
        language="ja",
        rules=str(folder / "rules.toml"),
        house_rules=(("Sanma <night>", "tenhou-sanma"), ("League", str(folder / "rules.toml"))),
    )
    build_site(folder / "site", settings)
    return folder / "site"


@pytest.fixture
def host(site):
    host = Host(site)
    yield host
    host.stop()


@pytest.fixture(scope="session")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "hand.jpg"
    draw(CLOSED).save(path, quality=92)
    return path


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """What the fake camera shows. Chromium reads it whenever the camera is opened."""
    path = tmp_path_factory.mktemp("camera") / "clip.mjpeg"
    write_clip(path, Image.new("RGB", (1280, 720), "green"))
    return path


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright, clip):
    with playwright.chromium.launch(**chromium_options(clip)) as browser:
        yield browser


@pytest.fixture
def open_phone(browser, host):
    """Opens the site on a fresh phone. A script error or a request elsewhere fails the test."""
    contexts, faults = [], []

    def on_request(request):
        if not request.url.startswith((host.url, f"blob:{host.origin}")):
            faults.append(request.url)

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_phone(fragment="", script=None, **options):
        context = browser.new_context(**PHONE | {"permissions": ["camera"]} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", on_request)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(host.url + fragment)
        return Phone(page)

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(open_phone):
    return open_phone()
