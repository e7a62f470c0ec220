import signal
import sys
from contextlib import closing

import pytest

from mjbuild.node.worker import Worker
from mjmodels.errors import RefusedError

ECHO = """
import os, signal, sys
for line in sys.stdin:
    if line == "fail\\n":
        raise ValueError("no such tile")
    if line == "interrupt\\n":
        os.kill(os.getppid(), signal.SIGUSR1)
        sys.stdin.readline()
    print(line, end="", flush=True)
"""


@pytest.fixture
def echo():
    with closing(Worker("the echo", [sys.executable, "-c", ECHO])) as worker:
        yield worker


def test_a_process_that_died_says_why_and_is_started_again(echo):
    with pytest.raises(RefusedError, match="the echo stopped"):
        echo.ask(b"fail\n")
    assert echo.ask(b"one", b" two\n") == b"one two\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interrupted_request_s_answer_goes_to_no_other(echo):
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            echo.ask(b"interrupt\n")
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert echo.ask(b"next\n") == b"next\n"
