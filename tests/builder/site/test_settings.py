from pathlib import Path

import pytest
from PIL import Image

from mjbuild.site.options import SiteOptions
from mjbuild.site.settings import Settings, read_settings
from mjmodels.errors import RefusedError


@pytest.fixture
def file(tmp_path):
    (tmp_path / "club" / "art").mkdir(parents=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "club" / "art" / "logo.PNG")
    for name in ("cut.png", "cut.svg"):
        (tmp_path / "club" / name).write_text("<svg")
    return tmp_path / "club" / "mjbuild.toml"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_every_key_is_read_and_paths_start_at_the_file(file, encoding, newline):
    text = r"""
        name = "東風 Club "
        short_name = "東風"
        theme_colour = "#A3C"
        background_colour = "FFFFF0"
        icon = 'art\logo.PNG'
        language = "JA"
        rules = "house.toml"
        models = "tiles"
        runtime = "onnxruntime"
        [house_rules]
        "木曜リーグ" = "league.toml"
        Open = "wrc"
    """
    file.write_text(text, encoding=encoding, newline=newline)
    assert read_settings(file) == Settings(
        name="東風 Club",
        short_name="東風",
        theme_colour="#aa33cc",
        background_colour="#fffff0",
        icon=file.parent / "art" / "logo.PNG",
        language="ja",
        rules=str(file.parent / "house.toml"),
        models=file.parent / "tiles",
        runtime="onnxruntime",
        house_rules=(("木曜リーグ", str(file.parent / "league.toml")), ("Open", "wrc")),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'theme_color = "#fff"', "unknown key 'theme_color'; did you mean 'theme_colour'"),
        (b'Name = "x"', "did you mean 'name'"),
        (b'short-name = "x"', "did you mean 'short_name'"),
        (b'lang = "ja"', "did you mean 'language'"),
        (b"[app]", "unknown key 'app'; the keys are name, "),
        (b'house_rules = "a.toml"', r"write \[house_rules\], and under it"),
        (b'[house_rules]\nicon = "a.png"', "'icon' under .* is a setting: move it above"),
        (b'[house_rules]\n" " = "wrc"', "needs a name of its own"),
        (b"[house_rules.League]", "'League' under .* must be a preset or a file"),
        (b"name = 3", "name must be text in quotes"),
        (b'name = "a\\nb"', "name must be one line"),
        (b"name = Club", "not valid TOML: .*line 1"),
        (b'theme_colour = "green"', "theme_colour must be a colour such as"),
        (b'language = "fr"', "language must be 'en', 'ja', .* or 'zh-Hant', not 'fr'"),
        (b'icon = "gone.png"', "icon must be .* that exists, not 'gone.png'"),
        (b'icon = "cut.png"', "icon must be a whole .* picture"),
        (b'icon = "cut.svg"', "icon must be a whole .* picture"),
        ('name = "東風"'.encode("shift-jis"), "is not UTF-8"),
    ],
)
def test_a_fault_is_named(file, content, message):
    file.write_bytes(content)
    with pytest.raises(RefusedError, match=message):
        read_settings(file)


def test_the_command_line_goes_over_the_file_of_the_working_folder(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    assert SiteOptions().settings() == Settings()
    file.write_text('name = "Club"\nrules = "wrc"\nmodels = "tiles"')
    assert SiteOptions().settings() == Settings(name="Club", rules="wrc", models=Path("tiles"))
    assert SiteOptions(rules="ema", models=Path("other")).settings() == Settings(
        name="Club", rules="ema", models=Path("other")
    )


def test_a_settings_file_that_was_asked_for_must_exist(file):
    with pytest.raises(RefusedError, match="cannot read"):
        SiteOptions(config=file).settings()


@pytest.mark.parametrize("typed", ["zh-Hant", "zh-hant"])
def test_a_language_may_be_typed_in_any_case(tmp_path, typed):
    (tmp_path / "mjbuild.toml").write_text(f'language = "{typed}"')
    assert read_settings(tmp_path / "mjbuild.toml").language == "zh-Hant"
