"""Tengen's games, players, ratings, self-play and training, also for your own game and net.

A bad name, move or setting is a ValueError that says what would be right.
"""

# Python's own libcrypto must be loaded before the one that `_core` would bring.
import hashlib as _hashlib  # noqa: F401

from tengen import _core
from tengen._commands import engine, main, play, serve
from tengen._examples import batches, self_play
from tengen._game import Game
from tengen._games import check
from tengen._loss import default_loss
from tengen._net import Net
from tengen._player import Player
from tengen._rating import rate
from tengen._rules import BLACK, DRAW, PASS, WHITE, Rules, State
from tengen._training import train

__version__: str = _core.version

__all__ = [
    "BLACK",
    "DRAW",
    "PASS",
    "WHITE",
    "Game",
    "Net",
    "Player",
    "Rules",
    "State",
    "batches",
    "check",
    "default_loss",
    "engine",
    "main",
    "play",
    "rate",
    "self_play",
    "serve",
    "train",
]
