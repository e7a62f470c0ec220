"""The Flask app: the files of one site, with the headers that a good static host sends."""

from pathlib import Path

from flask import Flask, Response, abort, send_file

from mjbuild.files.paths import real_path

AUTHORITY_FILE = "mjbuild-authority.crt"

# Python's own table reads the Windows registry, where .js is often text/plain.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
}
# A name under assets/ holds a hash of the content. Any other file can change under its name.
FOR_EVER, ASK_EACH_TIME = "public, max-age=31536000, immutable", "no-cache"


def create_app(site: Path, authority: bytes | None = None) -> Flask:
    """`authority` is a certificate, in DER, that a phone may download in order to trust it."""
    app = Flask(__name__, static_folder=None)
    root = real_path(site)

    @app.get("/", defaults={"name": "index.html"}, endpoint="index")
    @app.get("/<path:name>")
    def site_file(name: str) -> Response:
        path = _find(root, name) or abort(404)
        response = send_file(path, TYPES.get(path.suffix, "application/octet-stream"))
        response.headers["Cache-Control"] = (
            FOR_EVER if name.startswith("assets/") else ASK_EACH_TIME
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    if authority is not None:

        @app.get(f"/{AUTHORITY_FILE}")
        def authority_file() -> Response:
            return Response(authority, mimetype="application/x-x509-ca-cert")

    return app


def _find(root: Path, name: str) -> Path | None:
    """A file of the site: never a hidden one, nor one that a link or `..` reaches outside."""
    try:
        path = real_path(root / name)
        hidden = any(part.startswith(".") for part in path.relative_to(root).parts)
        return path if not hidden and path.is_file() else None
    except OSError, ValueError:
        return None
