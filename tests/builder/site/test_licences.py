import json
import re

import pytest

from mjbuild.node.process import PWA, npm_project
from mjbuild.site.licences import APP_PACKAGES, RUNTIME_PACKAGES, licences_text, model_credits
from mjmodels.manifest import RELEASED

# Their code runs while the site is built, or under Node, and is never in it.
NOT_SHIPPED = {"rolldown", "sharp", "vite-plugin-pwa"}


def test_every_package_that_the_app_depends_on_is_accounted_for():
    listed = {*APP_PACKAGES, *RUNTIME_PACKAGES["onnxruntime"], *NOT_SHIPPED}
    assert set(json.loads((PWA / "package.json").read_bytes())["dependencies"]) <= listed
    source = "".join(path.read_text(encoding="utf-8") for path in PWA.glob("src/**/*.ts*"))
    imported = set(re.findall(r'^(?:import .*|}) from "([a-z@][^"/:]*)["/]', source, re.M))
    assert "preact" in imported
    assert imported <= listed


@pytest.mark.parametrize("runtime", RUNTIME_PACKAGES)
def test_each_holder_is_named(runtime):
    text = licences_text(npm_project() / "node_modules", runtime, RELEASED)
    for holder in (
        "The mjbuild authors",
        "Jason Miller",
        "Jake Archibald",
        "FluffyStuff",
    ):
        assert holder in text
    assert "CC BY 4.0" in text
    assert ("Microsoft" in text) == (runtime == "onnxruntime")


def test_the_credits_are_the_card_s_own_section(tmp_path):
    card = "# Card\nx\n## Data and credits\nOurs\n### Photos\nTheirs\n## Limits\ny\n"
    (tmp_path / "MODEL_CARD.md").write_text(card, newline="\r\n")
    assert model_credits(tmp_path) == "Ours\n### Photos\nTheirs"


def test_models_without_credits_carry_those_of_the_released_ones(tmp_path):
    assert model_credits(tmp_path) == model_credits(RELEASED)
