import pytest

from mjbuild.node.tile_art import app_tile_art
from mjmodels.scenes.sample import sample_scene


@pytest.fixture(scope="session")
def scene():
    return sample_scene(app_tile_art(), "234m406p23488s", "4s", [("pon", "777z")], "3p")
