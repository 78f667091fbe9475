"""Tengen's own players."""

import json
import os
from threading import Lock
from typing import Any

from tengen import _core
from tengen._game import Game, Moves, move_list
from tengen._waiting import Job


class Player:
    """One of Tengen's players. Threads that share it take turns; separate ones run in parallel."""

    def __init__(self, player: str | os.PathLike[str] = "net") -> None:
        """`player` is as on the command line, such as "runs/gomoku,nodes=800"."""
        self._text = os.fspath(player)
        self._engine = _core.Engine(self._text)
        self._lock = Lock()

    def analyze(
        self, game: Game, *, lines: int = 1, exclude: Moves = (), only: Moves = ()
    ) -> dict[str, Any]:
        """Returns what `tengen analyze --json` prints. `lines` is MultiPV."""
        job, position = Job(), game._core.copy()
        focus = move_list(exclude), move_list(only), lines
        with self._lock:
            text = job.run(lambda: self._engine.analyze(position, *focus, job.stop))
        analysis: dict[str, Any] = json.loads(text)
        return analysis

    def choose(self, game: Game, ms: float = 100) -> str:
        """Returns the next stone. `ms` applies if the player has no limit of its own."""
        job, position = Job(), game._core.copy()
        with self._lock:
            return str(job.run(lambda: self._engine.choose(position, ms, job.stop)))

    __call__ = choose

    def new_game(self, seed: int = 1) -> None:
        """Forgets what it has searched. Equal seeds give equal play, unless time is a limit."""
        with self._lock:
            self._engine.new_game(seed)

    def __repr__(self) -> str:
        return f"Player({self._text!r})"
