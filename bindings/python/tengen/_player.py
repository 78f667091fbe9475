"""Tengen's own players."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from typing import Any

from tengen import _core
from tengen._game import Game, Moves
from tengen._games import checked_seed
from tengen._net import Net, NetLike, as_net

PlayerName = str | os.PathLike[str]


def player_spec(player: PlayerName | NetLike) -> tuple[str, Net | None]:
    """A player's text, and the net that takes the place of the shipped one."""
    if isinstance(player, str | os.PathLike):
        return os.fspath(player), None
    return "net", as_net(player)


def _option(key: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f",{key}={os.fspath(value) if isinstance(value, os.PathLike) else value}"


class Player:
    """One of Tengen's players. Threads that share it take turns; separate ones run in parallel."""

    def __init__(self, player: PlayerName | NetLike = "net", **options: object) -> None:
        """`player` is as on the command line, such as "runs/gomoku,nodes=800", or your own net.

        Its options may also be keywords, as in `Player(net, nodes=200, tactics=False)`.
        """
        self._name, self._net = player_spec(player)
        self._options = "".join(_option(*item) for item in options.items() if item[1] is not None)
        self._lock = RLock()
        self._is_busy = False
        self._seed = 1
        self._made: _core.Engine | None = None
        # A run's game in Python is loaded by the time that the player is asked about it.
        with suppress(_core.MissingGame):
            self._engine()

    def _engine(self) -> _core.Engine:
        if self._made is None:
            self._made = _core.Engine(*self._spec())
            self._made.new_game(self._seed)
        return self._made

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a player's net cannot use that player; make another Player")
            try:
                self._is_busy = True
                yield
            finally:
                self._is_busy = False

    def _spec(self) -> tuple[str, Net | None]:
        return self._name + self._options, self._net

    def analyze(
        self, game: Game, *, lines: int = 1, exclude: Moves = (), only: Moves = ()
    ) -> dict[str, Any]:
        """Returns what `tengen analyze --json` prints. `lines` is MultiPV."""
        focus = game._move_list(exclude), game._move_list(only), lines
        with self._turn():
            analysis: dict[str, Any] = json.loads(self._engine().analyze(game._core, *focus))
        return analysis

    def choose(self, game: Game, ms: float = 100) -> str:
        """Returns the next move. `ms` applies if the player has no limit of its own."""
        with self._turn():
            return self._engine().choose(game._core, ms)

    __call__ = choose

    def new_game(self, seed: int = 1) -> None:
        """Forgets what it has searched. Equal seeds give equal play, unless time is a limit."""
        with self._turn():
            self._seed = checked_seed(seed)
            if self._made:
                self._made.new_game(seed)

    def __repr__(self) -> str:
        if self._net:
            return f"Player({self._net!r}{self._options.replace(',', ', ')})"
        return f"Player({self._name + self._options!r})"


def as_player(given: Player | PlayerName | NetLike) -> Player:
    return given if isinstance(given, Player) else Player(given)
