"""Self-play positions with their targets, as NumPy arrays."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tengen import _core
from tengen._games import GameLike, checked_seed, resolve
from tengen._net import NetLike
from tengen._player import player_spec

Arrays = dict[str, NDArray[Any]]


def self_play(
    net: str | os.PathLike[str] | NetLike = "net",
    game: GameLike | None = None,
    games: int = 64,
    *,
    simulations: int = 32,
    seed: int = 1,
    threads: int | None = None,
    batch: int = 256,
) -> Arrays:
    """Plays as training does, and gives `planes`, `policy`, `value`, `result` and `game`.

    `game` is by default the net's own, and `threads` all cores. The games do not depend on those.
    A net of your own gets up to `batch` positions at once, each from another game.
    """
    if batch < 1:
        raise ValueError("a batch needs a position or more")
    rules = None if game is None or game == "" else resolve(game).core
    if threads is None:
        threads = _core.usable_cores()
    return _core.self_play(
        *player_spec(net), rules, games, simulations, checked_seed(seed), threads, min(batch, games)
    )


def batches(
    net: str | os.PathLike[str] | NetLike = "net",
    game: GameLike | None = None,
    size: int = 256,
    *,
    games: int = 64,
    simulations: int = 32,
    seed: int = 1,
    threads: int | None = None,
) -> Iterator[Arrays]:
    """Shuffled batches of `size` positions, without end. Each position comes once.

    It plays `games` games whenever it runs out, and reads the net anew each time.
    """
    if size < 1:
        raise ValueError("a batch needs a position or more")
    random = np.random.default_rng(seed)
    pool: Arrays = {}
    played = 0
    while True:
        round_seed = int(random.integers(2**63))
        fresh = self_play(
            net, game, games, simulations=simulations, seed=round_seed, threads=threads
        )
        fresh["game"] += played
        played += games
        pool = {key: np.concatenate([pool.get(key, new[:0]), new]) for key, new in fresh.items()}
        order = random.permutation(len(pool["value"]))
        while len(order) >= size:
            yield {key: array[order[:size]] for key, array in pool.items()}
            order = order[size:]
        pool = {key: array[order] for key, array in pool.items()}
