"""Training. It runs in the tengen program, since its LibTorch and the one that `import torch` loads
cannot share a process."""

import json
import logging
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from typing import Any

Metrics = dict[str, Any]

_BAD_INPUT = 2
_INTERRUPTED = 130


def _program() -> Path:
    """A wheel has it inside the package, and a conda package beside Python."""
    inside = Path(__file__).parent / "bin" / "tengen"
    return inside if inside.exists() else Path(sys.base_prefix) / "bin" / "tengen"


def _follow(trainer: Popen[str], callback: Callable[[Metrics], object] | None) -> Metrics:
    assert trainer.stdin and trainer.stdout
    last: Metrics = {}
    for line in trainer.stdout:
        last = json.loads(line)
        if "generation_done" not in last:
            continue
        proceed = callback(last["generation_done"]) if callback else None
        if proceed is not None and not proceed:
            trainer.stdin.close()
        else:
            # If it has ended, its status says why.
            with suppress(BrokenPipeError):
                os.write(trainer.stdin.fileno(), b"\n")
    return last


def train(
    config: str | os.PathLike[str] | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    game: str | None = None,
    generations: int | None = None,
    minutes: float | None = None,
    init: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    device: str | None = None,
    settings: Mapping[str, object] | None = None,
    callback: Callable[[Metrics], object] | None = None,
) -> Metrics:
    """Starts or resumes a run, as `tengen train` does, and returns its last metrics.

    `settings` is as --set. `callback` gets each generation's metrics once that is saved, and
    training waits for it. If it returns False, training stops. Any notices go to the logger
    "tengen".
    """
    flags = {"out": out, "game": game, "generations": generations, "minutes": minutes}
    flags |= {"init": init, "seed": seed, "threads": threads, "device": device}
    command = [str(_program()), "train", "--json", "--lockstep"]
    for flag, value in flags.items():
        if value is not None:
            command += [
                f"--{flag}",
                os.fspath(value) if isinstance(value, os.PathLike) else str(value),
            ]
    for key, setting in (settings or {}).items():
        command += ["--set", f"{key}={setting}"]
    if config is not None:
        command += ["--", os.fspath(config)]

    with TemporaryFile("w+", encoding="utf-8", errors="replace") as notices:
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=notices, encoding="utf-8") as trainer:
            try:
                metrics = _follow(trainer, callback)
            except BaseException:
                trainer.terminate()
                trainer.communicate()
                raise
        notices.seek(0)
        words = notices.read().replace("tengen: ", "").strip()
    if trainer.returncode == _BAD_INPUT:
        raise ValueError(words)
    if trainer.returncode == _INTERRUPTED:
        raise KeyboardInterrupt
    if trainer.returncode != 0:
        raise RuntimeError(words or f"the trainer ended with status {trainer.returncode}")
    if words:
        logging.getLogger("tengen").warning("%s", words)
    return metrics
