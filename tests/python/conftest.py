"""scripts/test-ports runs these tests, with the package installed in an environment of its own."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["TENGEN_BUILD"])
sys.path.append(str(ROOT / "examples"))


def command(*words, program="tengen"):
    """The lines of JSON that one of the build's programs prints."""
    done = subprocess.run([BUILD / program, *map(str, words)], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def quick_run(out, game, *settings, generations=3):
    quick = ["selfplay.games=8", "search.simulations=8", "rating.games=0", "learner.batch=32"]
    sets = [word for setting in [*quick, *settings] for word in ("--set", setting)]
    command("train", "--game", game, "--out", out, "--generations", generations, "--json", *sets)
    return out


@contextmanager
def interrupt_soon():
    # A job in the background begins with it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send the signal.
    timer = threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    yield
    timer.join()


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
