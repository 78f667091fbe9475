"""A user's own net."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tengen import _core
from tengen._game import Game

if TYPE_CHECKING:
    from torch.nn import Module

    from tengen._core import Tensors

Floats = NDArray[np.float32]
Evaluate = Callable[[Floats, int], tuple[Floats, Floats]]


def is_module(thing: object) -> bool:
    """Whoever has a module has imported PyTorch, so we need not."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(thing, torch.nn.Module)


def check_outputs(outputs: object, positions: int, moves: int) -> None:
    """Logits may also be shaped like the board, and values like a column."""
    if not isinstance(outputs, tuple | list) or len(outputs) < 2:
        raise TypeError(f"a net must return (logits, values), not {type(outputs).__name__}")
    logits, values = (tuple(np.shape(output)) for output in outputs[:2])
    if logits != (positions, moves) and (
        logits[:1] != (positions,) or np.prod(logits[1:]) != moves
    ):
        raise ValueError(
            f"the net has returned logits of the shape {logits}, but the game needs "
            f"[batch, moves], which is {(positions, moves)} here"
        )
    if values not in ((positions,), (positions, 1)) and (values, positions) != ((), 1):
        raise ValueError(
            f"the net has returned values of the shape {values}, but must return [batch], which is "
            f"{(positions,)} here"
        )


def _floats(output: Any) -> Floats:  # noqa: ANN401
    if hasattr(output, "detach"):
        output = output.detach().float().cpu().numpy()
    return np.ascontiguousarray(output, np.float32)


def _source_file(function: Callable[..., Any]) -> bytes:
    """It is empty for a built-in function, or for one that was typed at a prompt."""
    defined = function if inspect.isroutine(function) else type(function)
    try:
        return Path(inspect.getfile(defined)).read_bytes()
    except (OSError, TypeError):
        return b""


def evaluator(function: Callable[[Floats], Any]) -> Evaluate:
    """The function in the form that `_core` calls."""

    def evaluate(planes: Floats, moves: int) -> tuple[Floats, Floats]:
        positions = len(planes)
        outputs = function(planes)
        check_outputs(outputs, positions, moves)
        return _floats(outputs[0]), _floats(outputs[1])

    return evaluate


class Net:
    """A function or a PyTorch module, which then plays wherever one of Tengen's nets does.

    It gets float32 planes [batch, channels, height, width], as `Game.planes` stacks them. It
    returns logits [batch, moves] and values [batch], from -1 to 1 for the side to move. It is
    always called on the thread that has called Tengen.

    A function gets a NumPy array. A module gets a tensor on its device, and runs in evaluation mode
    without gradients. `weights` is a run or a checkpoint, which is loaded into the module.
    """

    def __init__(
        self, function: Callable[..., Any], weights: str | os.PathLike[str] | None = None
    ) -> None:
        if isinstance(function, type | Net) or not callable(function):
            raise TypeError(f"a net is a function or an instance of a module, not {function!r}")
        self.function: Any = function
        self._name: str = getattr(self.function, "__name__", type(self.function).__name__)
        self._is_module = is_module(self.function)
        # A checkpoint says what it was trained for, and how.
        self._game: str | None = None
        self._tactics = True
        self._visit_targets = False
        if self._is_module:
            from tengen import _torch

            self._evaluate = evaluator(_torch.as_function(cast("Module", function)))
        else:
            self._evaluate = evaluator(self.function)
        if weights is not None:
            self._load(os.fspath(weights))

    def __call__(self, game: Game) -> tuple[ArrayLike, float]:
        """Returns the probabilities of the moves, which are 0 for illegal ones, and the value."""
        if game.result is not None:
            raise ValueError("the game is over")
        logits, values = self._evaluate(game.planes()[None].astype(np.float32), game.policy_size)
        legal = np.where(game.legal_mask(), logits.ravel(), -np.inf)
        weights = np.exp(legal - legal.max())
        return weights / weights.sum(), values.item()

    def _load(self, path: str) -> None:
        if not self._is_module:
            raise TypeError("only a PyTorch module can take weights")
        from tengen import _torch

        tensors, game, tactics, visit_targets = _core.read_checkpoint(path)
        try:
            _torch.load_weights(self.function, _torch.unpack(tensors))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        self._game, self._tactics, self._visit_targets = game, tactics, visit_targets

    def _identity(self) -> Tensors:
        """A stored match knows a net by the file that defines it, and by any weights."""
        code = _source_file(self.function)
        identity: Tensors = {"<code>": ("U8", [len(code)], code)}
        if self._is_module:
            from tengen import _torch

            identity |= _torch.pack(_torch.weights_of(self.function))
        return identity

    def _with_weights(self, tensors: Tensors) -> Evaluate:
        from tengen import _torch

        return evaluator(_torch.as_function(_torch.copy_with(self.function, tensors)))

    def __repr__(self) -> str:
        return f"Net({self._name})"


NetLike = Net | Callable[..., Any]


def as_net(given: NetLike) -> Net:
    return given if isinstance(given, Net) else Net(given)
