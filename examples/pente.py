"""Pente (Gary Gabrel, 1977) as a game in Python.

tengen train --game plugin:pente.py --minutes 10
"""

import numpy as np
import tengen
from numpy.typing import NDArray

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
ROW = 5
PAIRS = 5


class Pente(tengen.Rules):
    summary = (
        "Two stones between two of yours are captured. Five in a row wins, and so do five captures."
    )
    symmetries = "all"
    memory = 2  # The pairs that Black and White have captured.

    def __init__(self, size: int = 7) -> None:
        self.width = self.height = size

    def play(self, state: tengen.State, move: tuple[int, int]) -> None:
        side, (row, column) = state.to_move, move
        captor = 0 if side == tengen.BLACK else 1
        state.board[move] = side
        board = state.board.tolist()  # Single points are read faster from lists.

        def run(rows: int, columns: int, color: int) -> tuple[int, int]:
            """How many stones of that colour come next, and what is behind them."""
            length, y, x = 0, row + rows, column + columns
            while 0 <= y < self.height and 0 <= x < self.width:
                if board[y][x] != color:
                    return length, board[y][x]
                length, y, x = length + 1, y + rows, x + columns
            return length, 0

        for rows, columns in DIRECTIONS:
            if 1 + run(rows, columns, side)[0] + run(-rows, -columns, side)[0] >= ROW:
                state.winner = side
            for way in (1, -1):
                if run(way * rows, way * columns, -side) == (2, side):
                    for step in (way, 2 * way):
                        state.board[row + step * rows, column + step * columns] = 0
                    state.memory[captor] += 1
        if state.memory[captor] >= PAIRS:
            state.winner = side
        state.to_move = -side

    def planes(self, state: tengen.State) -> NDArray[np.bool_]:
        """A plane for each pair that the side to move has captured, and then the opponent's."""
        own, other = state.memory.tolist()[:: state.to_move]
        planes = np.zeros((2, PAIRS - 1, self.height, self.width), bool)
        planes[0, :own] = planes[1, :other] = True
        return planes.reshape(-1, self.height, self.width)
