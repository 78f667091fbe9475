"""The steps of training a PyTorch module. Tengen's own loop calls them."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from numpy.typing import NDArray

from tengen import _core, _torch
from tengen._loss import default_loss
from tengen._net import Evaluate, Net, check_outputs
from tengen._optimizer_state import from_json, to_json

if TYPE_CHECKING:
    from tengen._core import Tensors

Scheduler = torch.optim.lr_scheduler.LRScheduler
Loss = Callable[[Any, dict[str, torch.Tensor]], torch.Tensor | Mapping[str, torch.Tensor]]

_LARGEST_GRADIENT_NORM = 1.0
# The steps that each scheduler has taken, since a notebook may pass one to several calls.
_scheduler_steps: WeakKeyDictionary[object, int] = WeakKeyDictionary()


def _part(tensors: Mapping[str, torch.Tensor], prefix: str) -> dict[str, torch.Tensor]:
    return {name[len(prefix) :]: each for name, each in tensors.items() if name.startswith(prefix)}


def _check_optimizer(
    module: torch.nn.Module, optimizer: object, scheduler: Scheduler | None
) -> None:
    if scheduler is not None and getattr(scheduler, "optimizer", None) is not optimizer:
        raise ValueError("scheduler must be an instance, and its optimizer must be given too")
    if isinstance(scheduler, torch.optim.lr_scheduler.ReduceLROnPlateau):
        raise TypeError("a scheduler's step gets no metric; step this one from your callback")
    if optimizer is None:
        return
    if not isinstance(optimizer, torch.optim.Optimizer) or isinstance(optimizer, torch.optim.LBFGS):
        raise TypeError(
            "optimizer must be an instance whose step needs no closure, as in "
            "torch.optim.Adam(model.parameters())"
        )
    own = set(module.parameters())
    if not any(own.intersection(group["params"]) for group in optimizer.param_groups):
        raise ValueError("the optimizer has none of the model's parameters")


class Trainer:
    def __init__(
        self,
        module: torch.nn.Module,
        optimizer: torch.optim.Optimizer | None = None,
        scheduler: Scheduler | None = None,
        loss: Loss | None = None,
    ) -> None:
        _check_optimizer(module, optimizer, scheduler)
        self.name = type(getattr(module, "_orig_mod", module)).__name__
        self._module = module
        self._modes = [(part, part.training) for part in module.modules()]
        self._given_optimizer = optimizer
        self._scheduler = scheduler
        self._loss = loss
        # Some optimizers keep counters among their settings. Only these keys are restored.
        self._keys_of_state: set[str] = set()
        # The weights of the last generation that was saved.
        self._published: dict[str, torch.Tensor] | None = None

    def begin(self, start: _core.Position) -> None:
        """Tries the module before anything is written. That also builds its lazy layers."""
        planes = np.stack([start.planes()] * 2).astype(np.float32)
        Net(self._module)._evaluate(planes, start.rules().policy_size())
        weights = list(self._module.parameters())
        self.parameters = sum(each.numel() for each in weights if each.requires_grad)
        if not self.parameters:
            raise ValueError("the model has no parameters to train")
        # Frozen weights have no gradient and stay as they are, but may be thawed on resuming.
        groups: list[dict[str, Any]] = [
            {"params": [each for each in weights if each.ndim > 1]},
            {"params": [each for each in weights if each.ndim <= 1], "weight_decay": 0},
        ]
        self._optimizer = self._given_optimizer or torch.optim.AdamW(groups, betas=(0.9, 0.99))
        # In 16 bits, the EMA's small steps would be rounded away.
        self._average = {
            name: each.float() if each.dtype in (torch.float16, torch.bfloat16) else each.clone()
            for name, each in _torch.weights_of(self._module).items()
        }

    def step(
        self, arrays: Mapping[str, NDArray[Any]], rate: float, decay: float, average_share: float
    ) -> dict[str, float]:
        device, dtype = _torch.placement(self._module)
        batch = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        batch["planes"] = batch["planes"].to(dtype)
        # A module in training mode may have parts that its user has taken out of it.
        if not self._module.training:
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
        self._step_optimizer()
        self._step_scheduler()
        self._update_average(average_share)
        return {str(name): loss.item() for name, loss in losses.items()}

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

    def _step_optimizer(self) -> None:
        earlier = [dict(group) for group in self._optimizer.param_groups]
        self._optimizer.step()
        for before, group in zip(earlier, self._optimizer.param_groups, strict=True):
            self._keys_of_state.update(key for key in group if group[key] is not before.get(key))

    def _step_scheduler(self) -> None:
        if self._scheduler:
            self._scheduler.step()
            _scheduler_steps[self._scheduler] = _scheduler_steps.get(self._scheduler, 0) + 1

    def _update_average(self, share: float) -> None:
        for name, weights in _torch.weights_of(self._module).items():
            average = self._average[name]
            if weights.is_floating_point():
                moved = average.lerp(weights.to(average.dtype), share)
                # The infinities of a mask cannot be averaged, nor can counters.
                average.copy_(moved.where(weights.isfinite(), weights))
            else:
                average.copy_(weights)

    def has_diverged(self) -> bool:
        return not all(each.isfinite().all() for each in self._module.parameters())

    def average_weights(self) -> Tensors:
        own = _torch.weights_of(self._module)
        return _torch.pack({name: each.to(own[name].dtype) for name, each in self._average.items()})

    def with_weights(self, tensors: Tensors) -> Evaluate:
        return Net(self._module)._with_weights(tensors)

    def save(self) -> tuple[Tensors, str]:
        tensors = {f"weights.{key}": each for key, each in _torch.weights_of(self._module).items()}
        tensors |= {f"average.{key}": each for key, each in self._average.items()}
        state = {
            "description": self._description(),
            "state": self._optimizer.state_dict()["state"],
            "groups": [
                {key: group[key] for key in sorted(self._keys_of_state & group.keys())}
                for group in self._optimizer.param_groups
            ],
        }
        text = json.dumps(to_json(state, tensors))
        return _torch.pack(tensors), text

    def restore(self, packed: Tensors, text: str, steps: int) -> None:
        """The optimizer keeps the settings that it has now, and the scheduler catches up."""
        tensors = _torch.unpack(packed)
        stored = from_json(json.loads(text), tensors)
        advice = "or another `out` for a new run"
        try:
            _torch.check_fit(self._module, _part(tensors, "weights."))
        except ValueError as error:
            raise ValueError(f"{error}; give the same architecture again, {advice}") from None
        (kind, places), (own_kind, own_places) = stored["description"], self._description()
        if kind != own_kind:
            raise ValueError(
                f"this run is trained with {kind}, not {own_kind}; give that, {advice}"
            )
        if places != own_places:
            raise ValueError(f"this run's {kind} has other parameters; give it the same, {advice}")
        _torch.load_weights(self._module, _part(tensors, "weights."))
        for name, average in _part(tensors, "average.").items():
            self._average[name].copy_(average)
        state = self._optimizer.state_dict() | {"state": stored["state"]}
        for group, counters in zip(state["param_groups"], stored["groups"], strict=True):
            group.update(counters)
            self._keys_of_state.update(counters)
        self._optimizer.load_state_dict(state)
        if self._scheduler:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Detected call of `lr_scheduler.step")
                for _ in range(steps - _scheduler_steps.get(self._scheduler, 0)):
                    self._step_scheduler()

    def _description(self) -> tuple[str, list[list[int]]]:
        """The optimizer's kind, and where each of its groups' parameters are in the module."""
        kind = type(self._optimizer).__name__ if self._given_optimizer else "the default optimizer"
        places = {each: place for place, each in enumerate(self._module.parameters())}
        groups = self._optimizer.param_groups
        return kind, [[places.get(each, -1) for each in group["params"]] for group in groups]

    def note_saved(self) -> None:
        self._published = {name: each.clone() for name, each in self._average.items()}

    def finish(self) -> None:
        """Leaves the module with the weights of the run's newest checkpoint."""
        if self._published is None:
            return
        _torch.load_weights(self._module, self._published)
        self._module.zero_grad()
        for part, was_training in self._modes:
            part.training = was_training
