"""The `tengen` command, and `python -m tengen`."""

import os
import signal
import sys

from tengen._commands import main
from tengen._program import program
from tengen._sources import names_python


def run() -> None:
    """Only the program has LibTorch, so it gets every command that needs no Python."""
    arguments = sys.argv[1:]
    if names_python(arguments):
        sys.exit(main(arguments))
    # The program would inherit these from Python.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    path = str(program())
    os.execv(path, [path, *arguments])


if __name__ == "__main__":
    run()
