import pytest

from mjbuild.files.paths import list_files
from mjbuild.site.build import build_site
from mjbuild.site.settings import Settings


@pytest.fixture(scope="session")
def read_folder():
    return lambda folder: {name: (folder / name).read_bytes() for name in list_files(folder)}


@pytest.fixture(scope="session")
def default_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("default") / "dist"
    build_site(site, Settings())
    return site
