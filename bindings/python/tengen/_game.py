"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tengen import _core

Color = Literal["black", "white"]
Moves = str | Iterable[str]

_COLORS: tuple[Color | None, ...] = (None, "black", "white")


def move_list(moves: Moves) -> str:
    return moves if isinstance(moves, str) else " ".join(moves)


class Game:
    """One move is one stone, such as "h8", so a Connect6 turn is two moves by the same side."""

    def __init__(self, name: str = "gomoku", moves: Moves = ()) -> None:
        """`name` is as for --game, such as "renju" or "mnk:6x5x4"."""
        self._core = _core.Game(name)
        self.play(moves)

    @classmethod
    def _around(cls, core: _core.Game) -> Game:
        game = cls.__new__(cls)
        game._core = core
        return game

    @property
    def name(self) -> str:
        return self._core.name()

    @property
    def width(self) -> int:
        return self._core.width()

    @property
    def height(self) -> int:
        return self._core.height()

    @property
    def moves(self) -> list[str]:
        return [str(point) for point in self._core.moves()]

    @property
    def to_move(self) -> Color | None:
        """The side to move, or None once the game is over."""
        return _COLORS[self._core.to_move()]

    @property
    def result(self) -> Color | Literal["draw"] | None:
        """The winner or "draw", or None until the game is over."""
        return None if self.to_move else _COLORS[self._core.winner()] or "draw"

    @property
    def stones_left(self) -> int:
        """The stones left in this turn, including the next one."""
        return self._core.stones_left()

    def legal_moves(self) -> list[str]:
        """Leaves out the points that Renju forbids, unless there are no others."""
        return [str(point) for point in self._core.legal_moves()]

    def at(self, point: str) -> Color | None:
        return _COLORS[self._core.at(self._read_one(point))]

    def point(self, row: int, column: int) -> str:
        """The name of a place in an array. Row 0 is that of a1."""
        place = _core.Point(int(column), int(row))
        self._core.at(place)  # It refuses one that is off the board.
        return str(place)

    def planes(self) -> NDArray[np.uint8]:
        """The input of an exported net, indexed [plane, row, column]."""
        return self._core.planes().reshape(-1, self.height, self.width)

    def play(self, moves: Moves) -> None:
        """Plays a move or several: all, or none if one is illegal. A forbidden point loses."""
        after = self._core.copy()
        for point in after.read_moves(move_list(moves)):
            after.play(point)
        self._core = after

    def undo(self) -> None:
        self._core.undo()

    def copy(self) -> Game:
        return self._around(self._core.copy())

    def _read_one(self, move: object) -> _core.Point:
        if not isinstance(move, str):
            raise TypeError(f'a move is a string such as "h8", not {type(move).__name__}')
        points = self._core.read_moves(move)
        if len(points) != 1:
            raise ValueError(f"{move!r} is not one point")
        return points[0]

    def __reduce__(self) -> tuple[type[Game], tuple[str, list[str]]]:
        return type(self), (self.name, self.moves)

    def __str__(self) -> str:
        return self._core.drawing()

    def __repr__(self) -> str:
        return f"Game({self.name!r}, {' '.join(self.moves)!r})"
