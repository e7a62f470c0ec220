import queue
import threading

from mjbuild.node.process import PWA
from mjbuild.serving.watch import snapshot, watch, watched_paths
from mjbuild.site.options import SiteOptions


def test_all_that_goes_into_a_site_is_watched(tmp_path):
    config = tmp_path / "mjbuild.toml"
    config.write_text('icon = "logo.svg"\nrules = "house.toml"\nmodels = "tiles"')
    inputs = [tmp_path / name for name in ("logo.svg", "house.toml", "tiles/manifest.json")]
    (tmp_path / "tiles").mkdir()
    for path in inputs:
        path.write_text("<svg/>")
    paths = watched_paths(SiteOptions(config=config))
    assert {config, *inputs, PWA / "index.html"} <= set(paths)
    assert not any(path.is_relative_to(PWA / "node_modules") for path in paths)
    config.write_text("broken")
    assert config in watched_paths(SiteOptions(config=config))


def test_each_change_builds_once_even_one_made_during_a_build(tmp_path):
    file, builds, stop = tmp_path / "file", queue.Queue(), threading.Event()

    def look():
        return snapshot([file])

    def build():
        builds.put(file.exists())
        file.unlink(missing_ok=True)

    thread = threading.Thread(target=watch, args=(look(), look, build, stop, 0.001))
    thread.start()
    try:
        (tmp_path / "draft").touch()
        (tmp_path / "draft").rename(file)
        assert [builds.get(timeout=20), builds.get(timeout=20)] == [True, False]
        stop.wait(0.05)
    finally:
        stop.set()
        thread.join()
    assert builds.empty()
