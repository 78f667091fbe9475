"""The tengen program, which trains in a process of its own. Its LibTorch and the one that
`import torch` loads cannot share one."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from typing import Any

Metrics = dict[str, Any]

BAD_INPUT = 2
_INTERRUPTED = 130


def program() -> Path:
    """A wheel has it inside the package, and a conda package beside Python."""
    inside = Path(__file__).parent / "bin" / "tengen"
    return inside if inside.exists() else Path(sys.base_prefix) / "bin" / "tengen"


def _follow(trainer: Popen[str], proceeds: Callable[[Metrics], bool]) -> Metrics:
    assert trainer.stdin and trainer.stdout
    last: Metrics = {}
    for line in trainer.stdout:
        last = json.loads(line)
        if "generation_done" not in last:
            continue
        if proceeds(last["generation_done"]):
            # If it has ended, its status says why.
            with suppress(BrokenPipeError):
                os.write(trainer.stdin.fileno(), b"\n")
        else:
            trainer.stdin.close()
    return last


def train_in_program(
    arguments: list[str], proceeds: Callable[[Metrics], bool], notify: Callable[[str], None]
) -> Metrics:
    command = [str(program()), "train", "--json", "--lockstep", *arguments]
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as notices:
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=notices, encoding="utf-8") as trainer:
            try:
                metrics = _follow(trainer, proceeds)
            except BaseException:
                trainer.terminate()
                trainer.communicate()
                raise
        notices.seek(0)
        words = notices.read().replace("tengen: ", "").strip()
    if trainer.returncode == BAD_INPUT:
        raise ValueError(words)
    if trainer.returncode == _INTERRUPTED:
        raise KeyboardInterrupt
    if trainer.returncode != 0:
        raise RuntimeError(words or f"the trainer ended with status {trainer.returncode}")
    if words:
        notify(words)
    return metrics
