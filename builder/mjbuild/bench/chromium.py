"""Runs a script in headless Chromium, and waits for what it posts back."""

import json
import queue
import shutil
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError

NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium(given: Path | None) -> str:
    found = str(given) if given else next(filter(None, map(shutil.which, NAMES)), None)
    if found is None:
        raise RefusedError("Chromium is not on the PATH: install it, or name it with --chromium")
    return found


def run_page(chromium: str, folder: Path) -> Any:
    """Opens the folder's index.html, and returns the JSON of the page's first POST."""
    posts: queue.Queue[bytes] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            posts.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # Containers cannot start the sandbox, and the only page opened is ours.
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        # The camera is Chromium's own test picture, and needs no permission.
        flags += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        address = f"http://127.0.0.1:{server.server_port}/"
        command = [chromium, *flags, f"--user-data-dir={profile}", address]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdout=quiet, stderr=quiet) as browser:
            try:
                return json.loads(_first_post(posts, browser))
            finally:
                browser.terminate()
                server.shutdown()


def _first_post(posts: queue.Queue[bytes], browser: subprocess.Popen[bytes]) -> bytes:
    for _ in range(600):
        try:
            return posts.get(timeout=1)
        except queue.Empty:
            if browser.poll() is not None:
                raise RefusedError(f"Chromium stopped with status {browser.returncode}") from None
    raise RefusedError("Chromium gave no result in ten minutes")
