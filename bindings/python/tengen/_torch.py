"""Runs and stores PyTorch modules. It is imported only for those who pass one.

A stored tensor is its type, its shape and its bytes. Nothing is ever pickled.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tengen._core import Tensors

# The names are those of safetensors.
_TYPES = {
    "BOOL": torch.bool,
    "U8": torch.uint8,
    "I8": torch.int8,
    "I16": torch.int16,
    "I32": torch.int32,
    "I64": torch.int64,
    "F16": torch.float16,
    "BF16": torch.bfloat16,
    "F32": torch.float32,
    "F64": torch.float64,
}
_NAMES = {dtype: name for name, dtype in _TYPES.items()}


def placement(module: torch.nn.Module) -> tuple[torch.device, torch.dtype]:
    """Where a module takes its input, and of which type."""
    for tensor in chain(module.parameters(), module.buffers()):
        if tensor.is_floating_point():
            return tensor.device, tensor.dtype
    return torch.device("cpu"), torch.float32


def _set_training(parts: list[torch.nn.Module], training: bool) -> None:
    # For each batch, `Module.train` and `Module.__setattr__` would cost as much as a small net.
    for part in parts:
        assign = setattr if isinstance(part, torch.jit.ScriptModule) else object.__setattr__
        assign(part, "training", training)


def as_function(module: torch.nn.Module) -> Callable[[NDArray[np.float32]], Any]:
    """The module in evaluation mode. After each call its parts are in the modes that they had."""

    def evaluate(planes: NDArray[np.float32]) -> object:
        inputs = torch.from_numpy(planes).to(*placement(module))
        in_training = [part for part in module.modules() if part.training]
        _set_training(in_training, False)
        try:
            # Unlike inference mode, this lets a module cache tensors that it later trains with.
            with torch.no_grad():
                return module(inputs)
        finally:
            _set_training(in_training, True)

    return evaluate


def weights_of(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Its state, under names that are the same with and without `torch.compile`."""
    return {_plain(name): each for name, each in module.state_dict().items()}


def _plain(name: str) -> str:
    return name.replace("_orig_mod.", "")


def pack(tensors: Mapping[str, Any]) -> Tensors:
    packed = {}
    for name, tensor in tensors.items():
        if not isinstance(tensor, torch.Tensor) or tensor.dtype not in _NAMES or tensor.is_sparse:
            raise TypeError(f"{name} cannot be saved: it must be a dense tensor of real numbers")
        tensor = tensor.detach().cpu()
        # A file's F32 tensors are finite and not empty, which a mask need not be.
        if tensor.dtype == torch.float32 and not (tensor.numel() and tensor.isfinite().all()):
            tensor = tensor.double()
        data = tensor.flatten().contiguous().view(torch.uint8).numpy().tobytes()
        packed[name] = _NAMES[tensor.dtype], list(tensor.shape), data
    return packed


def unpack(tensors: Tensors) -> dict[str, torch.Tensor]:
    return {
        name: torch.frombuffer(data, dtype=_TYPES[kind]).view(shape)
        if data
        else torch.empty(shape, dtype=_TYPES[kind])
        for name, (kind, shape, data) in tensors.items()
    }


def check_fit(module: torch.nn.Module, weights: Mapping[str, torch.Tensor]) -> None:
    own = weights_of(module)
    for name in [*own, *weights]:
        if name not in own or name not in weights:
            lacking = "the module" if name in weights else "the checkpoint"
            raise ValueError(f"the weights are for another module: {lacking} has no {name}")
        if not torch.nn.parameter.is_lazy(own[name]) and own[name].shape != weights[name].shape:
            raise ValueError(
                f"the weights are for another module: {name} is {tuple(weights[name].shape)} in "
                f"the checkpoint, and {tuple(own[name].shape)} in the module"
            )


def load_weights(module: torch.nn.Module, weights: Mapping[str, torch.Tensor]) -> None:
    """If they do not fit, the module is left as it was."""
    check_fit(module, weights)
    module.load_state_dict({name: weights[_plain(name)] for name in module.state_dict()})


def copy_with(module: torch.nn.Module, tensors: Tensors) -> torch.nn.Module:
    twin = copy.deepcopy(module).eval()
    load_weights(twin, unpack(tensors))
    return twin
