"""An optimizer's state as JSON and tensors, so that nothing has to be pickled."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch


def to_json(value: object, tensors: dict[str, torch.Tensor]) -> object:
    """An optimizer's state as JSON that keeps its types. Its tensors go into `tensors`."""
    if isinstance(value, torch.Tensor):
        name = f"optimizer.{len(tensors)}"
        tensors[name] = value
        return {"tensor": name}
    if isinstance(value, Mapping):
        return {"dict": [to_json(list(item), tensors) for item in value.items()]}
    if isinstance(value, list | tuple):
        items = [to_json(item, tensors) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(f"the optimizer's state has {value!r}, which cannot be saved")


def from_json(value: Any, tensors: Mapping[str, torch.Tensor]) -> Any:  # noqa: ANN401
    match value:
        case {"tensor": name}:
            return tensors[name]
        case {"dict": items}:
            return dict(from_json(items, tensors))
        case {"tuple": items}:
            return tuple(from_json(items, tensors))
        case list():
            return [from_json(item, tensors) for item in value]
    return value
