"""Tengen's games, players, ratings, self-play and training.

A bad name, move or setting is a ValueError that says what would be right.
"""

from tengen._examples import batches, self_play
from tengen._game import Game
from tengen._player import Player
from tengen._rating import rate
from tengen._training import train

__all__ = ["Game", "Player", "batches", "rate", "self_play", "train"]
