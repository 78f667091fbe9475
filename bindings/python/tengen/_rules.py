"""What a user writes for a game of their own."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

BLACK: Final = 1
WHITE: Final = -1
DRAW: Final = 0
PASS: Final = "pass"

# A point (row, column), a piece's move (point, point), or PASS.
Move = Any


class State:
    """A whole position. Each call gets a copy, so a game never has to undo a move.

    board    int8 [row, column], with BLACK (1), WHITE (-1) and 0. Row 0 is that of a1.
    to_move  BLACK or WHITE.
    memory   int32 [Rules.memory], for whatever else the game must know. It begins as zeros.
    winner   None until `play` sets it to BLACK, WHITE or DRAW.
    """

    __slots__ = ("board", "memory", "to_move", "winner")

    def __init__(self, board: NDArray[np.int8], to_move: int, memory: NDArray[np.int32]) -> None:
        self.board = board
        self.to_move = to_move
        self.memory = memory
        self.winner: int | None = None


class Rules:
    """A game for two players on a grid, without chance or hidden information.

    A subclass sets `width` and `height`, and defines `play`. All else is optional. The methods are
    called for positions in any order, so each must depend on its arguments alone. `tengen.check`
    finds most mistakes. The subclass, or an instance of it, is accepted wherever a game's name is.
    """

    # Each side is from 3 to 22 points.
    width: int
    height: int
    # Up to 32 of a-z, 0-9, - and _. By default it is the class's name in lower case. Nets, runs and
    # records know the game by this and its size, so give other rules or parameters another name.
    name: str = ""
    # The rule in a sentence or two, for people who play it.
    summary: str = ""
    # "all", or any of "left_right_mirror", "top_bottom_mirror", "half_turn", "quarter_turns",
    # "rising_diagonal_mirror" and "falling_diagonal_mirror".
    symmetries: str | Sequence[str] = ()
    # The length of State.memory, up to 64.
    memory: int = 0
    # If pieces move, each (rows, columns) that a move can go, and (0, 0) if a move can also be one
    # point. The policy has a plane for each, and those can have 703 points together.
    displacements: Sequence[tuple[int, int]] = ()
    has_pass: bool = False
    # A position's third occurrence can draw, or a repeated board can be forbidden (superko).
    repetition: Literal["allowed", "third_draws", "forbidden"] = "allowed"
    # Otherwise `score` decides a game in which the side to move has no move, or it is drawn.
    loses_without_move: bool = False
    look: Literal["lines", "squares", "discs", "hexagons"] = "lines"

    def start(self, state: State) -> None:
        """Sets up the pieces. By default the board is empty. Black always moves first."""

    def legal_moves(self, state: State) -> Iterable[Move]:
        """Returns the moves, or a mask of the board or the policy. By default, the empty points."""
        return np.asarray(state.board == 0)

    def play(self, state: State, move: Move) -> None:
        """Plays a legal move. It changes `state`, with `to_move` and, at the end, `winner`."""
        raise NotImplementedError

    def planes(self, state: State) -> ArrayLike:
        """Returns up to 8 planes of booleans, which a net sees beside the stones and the turn."""
        return np.zeros((0, self.height, self.width), bool)

    def score(self, state: State) -> tuple[int, int]:
        """Returns Black's score and White's, as integers, which are shown beside the board."""
        raise NotImplementedError

    def label(self, state: State, point: tuple[int, int]) -> str:
        """Returns a letter that is drawn on that piece, such as "K" on a king, or ""."""
        return ""
