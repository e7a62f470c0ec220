import pytest

from mjbuild.serving.app import create_app


def get(site, url, **options):
    return create_app(site).test_client().get(url, buffered=True, **options)


@pytest.mark.parametrize(
    ("name", "kind", "caching"),
    [
        ("index.html", "text/html; charset=utf-8", "no-cache"),
        ("sw.js", "text/javascript; charset=utf-8", "no-cache"),
        ("manifest.webmanifest", "application/manifest+json", "no-cache"),
        ("weights.bin", "application/octet-stream", "no-cache"),
        ("assets/a-1f.wasm", "application/wasm", "public, max-age=31536000, immutable"),
    ],
)
def test_types_and_caching(small_site, name, kind, caching):
    (small_site / name).write_text("content")
    response = get(small_site, f"/{name}")
    assert response.text == "content"
    assert response.headers["Content-Type"] == kind
    assert response.headers["Cache-Control"] == caching


def test_a_page_is_sent_again_only_when_it_changed(small_site):
    first = get(small_site, "/?shared=1")
    assert first.text == "<title>app</title>"
    known = {"If-None-Match": first.headers["ETag"]}
    assert get(small_site, "/", headers=known).status_code == 304
    (small_site / "index.html").write_text("new")
    assert get(small_site, "/", headers=known).text == "new"


@pytest.mark.parametrize(
    "url",
    ["/../private", "/%2e%2e/private", "/link", "/.hidden", "/assets/", "/%00", "/" + "x" * 300],
    ids=lambda url: url[:20],
)
def test_only_the_site_is_served(small_site, url):
    (small_site.parent / "private").touch()
    (small_site / "link").symlink_to(small_site.parent / "private")
    (small_site / ".hidden").touch()
    assert get(small_site, url).status_code == 404
