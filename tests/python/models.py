"""A module for tic-tac-toe, with the kinds of tensor that are awkward to store."""

import torch


class Tiny(torch.nn.Module):
    def __init__(self, width=64):
        super().__init__()
        self.first = torch.nn.Linear(36, width)
        self.norm = torch.nn.BatchNorm1d(width)
        self.last = torch.nn.Linear(width, 10)
        self.register_buffer("mask", torch.tensor([0, float("-inf")]))
        self.register_buffer("nothing", torch.zeros(0, 3))
        self.register_buffer("large", torch.tensor(2**62 + 1))
        self.register_buffer("halves", torch.tensor([0.1], dtype=torch.bfloat16))

    def forward(self, planes):
        outputs = self.last(self.norm(self.first(planes.flatten(1))).relu())
        return outputs[:, :9], outputs[:, 9].tanh()
