"""A process that stays, and answers each request with one line."""

import subprocess
import threading
import weakref
from contextlib import suppress

from mjmodels.errors import RefusedError


class Worker:
    """If the process has ended, the next request starts another, so a long-lived bot recovers."""

    def __init__(self, name: str, command: list[str]) -> None:
        self._name, self._command = name, command
        self._turn, self._closed = threading.Lock(), False
        self._start()

    def ask(self, *request: bytes) -> bytes:
        with self._turn:
            if self._closed:
                raise RefusedError(f"{self._name} is closed: make a new one")
            if self._process.poll() is not None:
                self._stop()
                self._start()
            try:
                return self._exchange(request)
            except BaseException:
                # After Ctrl+C in a notebook, the next request would get this one's answer.
                self._stop()
                raise

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._stop()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._stop = weakref.finalize(self, _end, self._process)

    def _exchange(self, request: tuple[bytes, ...]) -> bytes:
        process = self._process
        assert process.stdin and process.stdout and process.stderr
        # If the process has ended, its own words below say more than a broken pipe does.
        with suppress(OSError):
            process.stdin.writelines(request)
            process.stdin.flush()
        answer: bytes = process.stdout.readline()
        if not answer.endswith(b"\n"):
            lines = process.stderr.read().decode(errors="replace").splitlines()
            cause = next((line for line in lines if "Error" in line), "it gave no reason")
            raise RefusedError(f"{self._name} stopped: {cause.strip()}")
        return answer


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        with suppress(OSError):
            pipe.close()
