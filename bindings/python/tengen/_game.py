"""A game in progress."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from tengen import _core
from tengen._games import GameLike, KnownGame, resolve

Color = Literal["black", "white"]
# A name such as "h8", or an index in the policy.
Move = str | SupportsIndex
Moves = Move | Iterable[Move]

_COLORS: tuple[Color | None, ...] = (None, "black", "white")


def _item(move: object) -> str | int:
    if isinstance(move, str):
        return str(move)
    if isinstance(move, bool) or not isinstance(move, SupportsIndex):
        raise TypeError(f'a move is a string such as "h8" or an integer, not {type(move).__name__}')
    index = operator.index(move)
    if abs(index) >= 2**31:
        raise ValueError(f"{index} is not a move")
    return index


def _items(moves: Moves) -> list[str | int]:
    if isinstance(moves, str) or type(moves) is int:
        return [_item(moves)]
    if isinstance(moves, tuple) and len(moves) == 2 and not isinstance(moves[0], str):
        raise TypeError(
            f"{moves} could be a point or two moves; write game.point(row, column), or a list"
        )
    # An array with no dimensions looks iterable, but is one number.
    if isinstance(moves, Iterable) and getattr(moves, "ndim", 1) > 0:
        return [_item(move) for move in moves]
    return [_item(moves)]


class Game:
    """One move is one stone, such as "h8", so a Connect6 turn is two moves by the same side.

    A move is also an integer, its index in a net's policy. Games are equal if they have the same
    rules and moves, so do not play on in one that is a key of a dict.
    """

    def __init__(self, name: GameLike = "gomoku", moves: Moves = ()) -> None:
        """`name` is as for --game, such as "renju" or "mnk:6x5x4", or a game in Python."""
        self._known = resolve(name)
        self._core = _core.Position(self._known.core)
        self.play(moves)

    @classmethod
    def _around(cls, known: KnownGame, core: _core.Position) -> Game:
        game = cls.__new__(cls)
        game._known, game._core = known, core
        return game

    @property
    def name(self) -> str:
        return self._known.name

    @property
    def width(self) -> int:
        return self._known.core.width

    @property
    def height(self) -> int:
        return self._known.core.height

    @property
    def policy_size(self) -> int:
        """The number of a net's logits, which is one more than the largest move."""
        return self._known.core.policy_size()

    @property
    def moves(self) -> list[str]:
        return self._core.moves()

    @property
    def to_move(self) -> Color | None:
        """The side to move, or None once the game is over."""
        return _COLORS[self._core.to_move()]

    @property
    def result(self) -> Color | Literal["draw"] | None:
        """The winner or "draw", or None until the game is over."""
        return None if self._core.to_move() else _COLORS[self._core.winner()] or "draw"

    @property
    def stones_left(self) -> int:
        """The stones left in this turn, including the next one."""
        return self._core.stones_left()

    def legal_moves(self) -> list[str]:
        """Leaves out the points that Renju forbids, unless there are no others."""
        return self._core.legal_moves()

    def legal_mask(self) -> NDArray[np.bool_]:
        """The same moves as a flat array, with an entry for each of a net's logits."""
        return self._core.legal_mask()

    def move_index(self, move: Move) -> int:
        item = _item(move)
        return self._core.index_of(item if isinstance(item, str) else self.move_name(item))

    def move_name(self, move: Move) -> str:
        item = _item(move)
        return self._known.core.move_name(item if isinstance(item, int) else self.move_index(item))

    def at(self, point: str) -> Color | None:
        if not isinstance(point, str):
            raise TypeError(f'a point is a string such as "h8", not {type(point).__name__}')
        return _COLORS[self._core.at(point)]

    def point(self, row: int, column: int) -> str:
        """The name of a place in an array. Row 0 is that of a1."""
        return self._known.core.point_name(int(column), int(row))

    def planes(self) -> NDArray[np.uint8]:
        """A net's input, indexed [plane, row, column]."""
        return self._core.planes()

    def play(self, moves: Moves) -> None:
        """Plays a move or several: all, or none if one is illegal. A forbidden point loses."""
        self._core.play(_items(moves))

    def undo(self) -> None:
        self._core.undo()

    def copy(self) -> Game:
        return self._around(self._known, self._core.copy())

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def _move_list(self, moves: Moves) -> str:
        items = _items(moves)
        return " ".join(item if isinstance(item, str) else self.move_name(item) for item in items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._core.has_moves_of(other._core) and self._known == other._known

    def __hash__(self) -> int:
        return hash(self._core.hash())

    def __reduce__(self) -> tuple[type[Game], tuple[GameLike, list[str]]]:
        return type(self), (self._known.source, self.moves)

    def __str__(self) -> str:
        return self._core.drawing()

    def __repr__(self) -> str:
        return f"Game({self.name!r}, {' '.join(self.moves)!r})"
