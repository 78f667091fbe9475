"""A small transformer with a token for each point, which suits any game.

tengen train --game othello:6 --model transformer.py --minutes 10
"""

import tengen
import torch
from torch import nn


class Transformer(nn.Module):
    def __init__(self, game: tengen.Game, width: int = 32, layers: int = 2, heads: int = 2) -> None:
        super().__init__()
        channels, rows, columns = game.planes().shape
        # The policy has a plane for each way that a piece can move, and then perhaps a pass.
        policy_planes, passes = divmod(game.policy_size, rows * columns)
        self.passes = passes
        # Each token starts with its 3x3 neighbourhood, which attention would be slow to learn.
        self.embedding = nn.Conv2d(channels, width, 3, padding=1)
        self.places = nn.Parameter(0.1 * torch.randn(rows * columns, width))
        self.layers = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(
                    width, heads, 2 * width, dropout=0, batch_first=True, norm_first=True
                )
                for _ in range(layers)
            ),
            nn.LayerNorm(width),
        )
        self.policy = nn.Linear(width, policy_planes)
        self.pooled = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 2))

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = self.layers(self.embedding(planes).flatten(2).mT + self.places)
        value, pass_logit = self.pooled(tokens.mean(1)).split(1, dim=1)
        logits = torch.cat([self.policy(tokens).mT.flatten(1), pass_logit[:, : self.passes]], 1)
        return logits, value.squeeze(1).tanh()
