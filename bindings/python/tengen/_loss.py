"""AlphaZero's loss."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torch import Tensor


def default_loss(outputs: Sequence[Tensor], batch: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The policy's cross-entropy over the legal moves, and the value's squared error."""
    logits = outputs[0].float().reshape_as(batch["policy"])
    log_policy = logits.masked_fill(~batch["legal"], float("-inf")).log_softmax(1)
    return {
        "policy": -(batch["policy"] * log_policy.masked_fill(batch["policy"] == 0, 0))
        .sum(1)
        .mean(),
        "value": (outputs[1].float().reshape_as(batch["value"]) - batch["value"]).square().mean(),
    }
