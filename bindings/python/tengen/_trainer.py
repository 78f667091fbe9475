"""The steps of training a PyTorch module. Tengen's own loop calls them."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray

from tengen import _core, _torch
from tengen._loss import default_loss
from tengen._net import Evaluate, Net, check_outputs

if TYPE_CHECKING:
    from tengen._core import Tensors

Loss = Callable[[Any, dict[str, torch.Tensor]], torch.Tensor | Mapping[str, torch.Tensor]]

_LARGEST_GRADIENT_NORM = 1.0


def _to_json(value: object, tensors: dict[str, torch.Tensor]) -> object:
    """An optimizer's state as JSON that keeps its types. Its tensors go into `tensors`."""
    if isinstance(value, torch.Tensor):
        name = f"optimizer.{len(tensors)}"
        tensors[name] = value
        return {"tensor": name}
    if isinstance(value, Mapping):
        return {"dict": [_to_json(list(item), tensors) for item in value.items()]}
    if isinstance(value, list | tuple):
        items = [_to_json(item, tensors) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(f"the optimizer's or scheduler's state has {value!r}, which cannot be saved")


def _from_json(value: Any, tensors: Mapping[str, torch.Tensor]) -> Any:  # noqa: ANN401
    match value:
        case {"tensor": name}:
            return tensors[name]
        case {"dict": items}:
            return dict(_from_json(items, tensors))
        case {"tuple": items}:
            return tuple(_from_json(items, tensors))
        case list():
            return [_from_json(item, tensors) for item in value]
    return value


def _part(tensors: Mapping[str, torch.Tensor], prefix: str) -> dict[str, torch.Tensor]:
    return {name[len(prefix) :]: each for name, each in tensors.items() if name.startswith(prefix)}


class Trainer:
    def __init__(
        self,
        module: torch.nn.Module,
        optimizer: torch.optim.Optimizer | None = None,
        scheduler: torch.optim.lr_scheduler.LRScheduler | None = None,
        loss: Loss | None = None,
    ) -> None:
        if optimizer is not None and not isinstance(optimizer, torch.optim.Optimizer):
            raise TypeError(
                "optimizer must be an instance, as in torch.optim.Adam(model.parameters())"
            )
        if scheduler is not None and scheduler.optimizer is not optimizer:
            raise ValueError("a scheduler needs its optimizer too")
        own = set(module.parameters())
        if optimizer and not any(
            own.intersection(each["params"]) for each in optimizer.param_groups
        ):
            raise ValueError("the optimizer has none of the model's parameters")
        self.name = type(module).__name__
        self._module = module
        self._was_training = module.training
        self._given_optimizer = optimizer
        self._scheduler = scheduler
        self._loss = loss
        # The weights of the last generation that was saved.
        self._published: dict[str, torch.Tensor] | None = None

    def begin(self, start: _core.Position) -> None:
        """Tries the module before anything is written. That also builds its lazy layers."""
        planes = np.stack([start.planes()] * 2).astype(np.float32)
        Net(self._module)._evaluate(planes, start.rules().policy_size())
        weights = [each for each in self._module.parameters() if each.requires_grad]
        if not weights:
            raise ValueError("the model has no parameters to train")
        self.parameters = sum(each.numel() for each in weights)
        groups: list[dict[str, Any]] = [
            {"params": [each for each in weights if each.ndim > 1]},
            {"params": [each for each in weights if each.ndim <= 1], "weight_decay": 0},
        ]
        self._optimizer = self._given_optimizer or torch.optim.AdamW(groups, betas=(0.9, 0.99))
        self._first_settings = [
            {key: value for key, value in group.items() if isinstance(value, int | float | tuple)}
            for group in self._optimizer.param_groups
        ]
        self._average = {name: each.clone() for name, each in self._module.state_dict().items()}
        self.save()

    def step(
        self, arrays: Mapping[str, NDArray[Any]], rate: float, decay: float, average_share: float
    ) -> dict[str, float]:
        device, dtype = _torch.placement(self._module)
        batch = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        batch["planes"] = batch["planes"].to(dtype)
        self._module.train()
        with torch.enable_grad():
            total, losses = self._losses(self._module(batch["planes"]), batch)
            self._optimizer.zero_grad()
            total.backward()  # type: ignore[no-untyped-call]
        if self._given_optimizer is None:
            torch.nn.utils.clip_grad_norm_(self._module.parameters(), _LARGEST_GRADIENT_NORM)
            matrices, others = self._optimizer.param_groups
            matrices["lr"] = others["lr"] = rate
            matrices["weight_decay"] = decay
        self._optimizer.step()
        if self._scheduler:
            self._scheduler.step()
        self._update_average(average_share)
        return {name: loss.item() for name, loss in losses.items()}

    def _losses(
        self,
        outputs: Any,  # noqa: ANN401
        batch: dict[str, torch.Tensor],
    ) -> tuple[torch.Tensor, dict[str, torch.Tensor]]:
        """The loss to minimise, and those to report, which always include the usual two."""
        check_outputs(outputs, *batch["policy"].shape)
        usual = default_loss(outputs, batch)
        given = self._loss(outputs, batch) if self._loss else usual
        terms = dict(given) if isinstance(given, Mapping) else {"total": given}
        if not terms or not all(
            torch.is_tensor(each) and each.ndim == 0 for each in terms.values()
        ):
            raise TypeError("loss must return a tensor with one number, or a dict of such tensors")
        return torch.stack(list(terms.values())).sum(), usual | terms

    def _update_average(self, share: float) -> None:
        constants = {name for name, _ in self._module.named_buffers()}
        for name, weights in self._module.state_dict().items():
            average = self._average[name]
            # Counters cannot be averaged, nor can the infinities of a mask.
            if name in constants and not (weights.is_floating_point() and weights.isfinite().all()):
                average.copy_(weights)
            elif weights.is_floating_point():
                average.lerp_(weights, share)

    def has_diverged(self) -> bool:
        return not all(each.isfinite().all() for each in self._module.parameters())

    def average_weights(self) -> Tensors:
        return _torch.pack(self._average)

    def with_weights(self, tensors: Tensors) -> Evaluate:
        return Net(self._module)._with_weights(tensors)

    def save(self) -> tuple[Tensors, str]:
        tensors = {f"weights.{name}": each for name, each in self._module.state_dict().items()}
        tensors |= {f"average.{name}": each for name, each in self._average.items()}
        state = {
            "classes": self._classes(),
            "first_settings": self._first_settings,
            "optimizer": self._optimizer.state_dict(),
            "scheduler": self._scheduler and self._scheduler.state_dict(),
        }
        text = json.dumps(_to_json(state, tensors))
        return _torch.pack(tensors), text

    def restore(self, packed: Tensors, text: str) -> None:
        tensors = _torch.unpack(packed)
        state = _from_json(json.loads(text), tensors)
        try:
            _torch.check_fit(self._module, _part(tensors, "weights."))
        except ValueError as error:
            raise ValueError(f"{error}; give another `out` for a new run") from None
        if state["classes"] != self._classes():
            raise ValueError(
                f"this run is trained with {state['classes']}, not {self._classes()}; give the "
                "same again, or another `out` for a new run"
            )
        self._module.load_state_dict(_part(tensors, "weights."))
        for name, average in _part(tensors, "average.").items():
            self._average[name].copy_(average)
        self._optimizer.load_state_dict(state["optimizer"])
        # A setting that the user has changed since, such as the rate, wins over the stored one.
        for group, now, before in zip(
            self._optimizer.param_groups, self._first_settings, state["first_settings"], strict=True
        ):
            group.update({key: value for key, value in now.items() if value != before.get(key)})
        if self._scheduler:
            self._scheduler.load_state_dict(state["scheduler"])

    def _classes(self) -> str:
        given = [type(each).__name__ for each in (self._given_optimizer, self._scheduler) if each]
        return " and ".join(given) or "the default optimizer"

    def note_saved(self) -> None:
        self._published = {name: each.clone() for name, each in self._average.items()}

    def finish(self) -> None:
        """Leaves the module with the weights of the run's newest checkpoint."""
        if self._published is not None:
            self._module.load_state_dict(self._published)
            self._module.zero_grad()
            self._module.train(self._was_training)
