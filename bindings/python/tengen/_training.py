"""Training."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, cast

from tengen import _core
from tengen._games import GameLike, resolve
from tengen._net import Net, is_module
from tengen._program import Metrics, train_in_program

if TYPE_CHECKING:
    import torch

    from tengen._trainer import Loss, Trainer


def _notify(notice: str) -> None:
    logging.getLogger("tengen").warning("%s", notice)


def module_trainer(
    model: object,
    device: str | None = None,
    optimizer: torch.optim.Optimizer | None = None,
    scheduler: torch.optim.lr_scheduler.LRScheduler | None = None,
    loss: Loss | None = None,
) -> Trainer:
    given = model.function if isinstance(model, Net) else model
    if not is_module(given):
        raise TypeError(f"model must be an instance of torch.nn.Module, not {given!r}")
    from tengen._trainer import Trainer

    module = cast("torch.nn.Module", given)
    return Trainer(module.to(device) if device else module, optimizer, scheduler, loss)


def train(
    config: str | os.PathLike[str] | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    game: GameLike | None = None,
    generations: int | None = None,
    minutes: float | None = None,
    init: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    device: str | None = None,
    settings: Mapping[str, object] | None = None,
    callback: Callable[[Metrics], object] | None = None,
    model: torch.nn.Module | Net | None = None,
    optimizer: torch.optim.Optimizer | None = None,
    scheduler: torch.optim.lr_scheduler.LRScheduler | None = None,
    loss: Loss | None = None,
) -> Metrics:
    """Starts or resumes a run, as `tengen train` does, and returns its last metrics.

    `settings` is as --set. `callback` gets each generation's metrics once that is saved, and
    training waits for it. If it returns False, training stops. Any notices go to the logger
    "tengen".

    `model` is trained in place of one of Tengen's nets, and ends with the weights of the run's
    newest checkpoint. `optimizer` replaces AdamW, and `scheduler` steps after each of its steps.
    `loss(outputs, batch)` replaces `default_loss`, and returns a tensor or a dict of them.
    """
    if model is None and any(each is not None for each in (optimizer, scheduler, loss)):
        raise ValueError("optimizer, scheduler and loss are for a model of your own")
    known = None if game is None else resolve(game)
    is_in_python = model is not None or (known is not None and known.is_in_python)
    flags = {"out": out, "generations": generations, "minutes": minutes, "init": init}
    flags |= {"seed": seed, "threads": threads, "device": device if model is None else None}
    if known:
        flags["game"] = known.name if is_in_python else str(known.source)
    arguments = []
    for flag, value in flags.items():
        if value is not None:
            text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
            arguments += [f"--{flag}", text]
    for key, setting in (settings or {}).items():
        arguments += ["--set", f"{key}={setting}"]
    if config is not None:
        arguments += ["--", os.fspath(config)]

    def proceeds(metrics: Metrics) -> bool:
        answer = callback(metrics) if callback else None
        return answer is None or bool(answer)

    if not is_in_python:
        return train_in_program(arguments, proceeds, _notify)
    trainer = None if model is None else module_trainer(model, device, optimizer, scheduler, loss)

    def on_saved(metrics: str, is_new: bool) -> bool:
        if trainer:
            trainer.note_saved()
        return not is_new or proceeds(json.loads(metrics))

    try:
        last: Metrics = json.loads(_core.train(["train", *arguments], trainer, on_saved, _notify))
    finally:
        if trainer:
            trainer.finish()
    return last
