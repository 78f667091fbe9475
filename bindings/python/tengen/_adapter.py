"""Puts a user's Rules in the form that `_core` calls, and checks all that they return."""

import operator
import struct
import warnings
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from itertools import product
from typing import Any

import numpy as np

from tengen._rules import BLACK, DRAW, PASS, WHITE, Move, Rules, State

# These follow <tengen/board_game.h>. A state's bytes are its memory, its board, the side to move
# and the outcome.
_MOST_MEMORY = 64
_SIDES = range(3, 23)
_SYMMETRIES = {
    "left_right_mirror": 0x02,
    "top_bottom_mirror": 0x04,
    "half_turn": 0x08,
    "rising_diagonal_mirror": 0x10,
    "quarter_turns": 0x60,
    "falling_diagonal_mirror": 0x80,
    "all": 0xFE,
}
_LOOKS = ["lines", "squares", "discs", "hexagons"]
_REPETITIONS = ["allowed", "third_draws", "forbidden"]
_OUTCOMES = {None: 0, BLACK: 1, WHITE: 2, DRAW: 3}
_INT8, _INT32 = np.dtype(np.int8), np.dtype(np.int32)


class Adapter:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._class = type(rules).__name__
        self.name = rules.name or self._class.lower()
        self.summary = rules.summary
        self.width = self._number("width", _SIDES)
        self.height = self._number("height", _SIDES)
        self._shape = (self.height, self.width)
        self._memory = self._number("memory", range(_MOST_MEMORY + 1))
        self.memory_bytes = self._memory * _INT32.itemsize
        self.symmetries = self._symmetry_bits()
        self.look = _LOOKS.index(self._choice("look", rules.look, _LOOKS))
        self.repetition = _REPETITIONS.index(
            self._choice("repetition", rules.repetition, _REPETITIONS)
        )
        self.has_pass = int(bool(rules.has_pass))
        self.loses_without_move = int(bool(rules.loses_without_move))
        self.displacements = [tuple(map(operator.index, step)) for step in rules.displacements]
        if any(len(step) != 2 for step in self.displacements):
            raise self._mistake("each of its displacements must be (rows, columns)")
        self._size = max(len(self.displacements), 1) * self.width * self.height + self.has_pass
        self._indices = self._index_moves()

        self._warn_of_misspellings()
        # `_core` has its own quick form of each default.
        for method in ("start", "legal_moves", "play", "planes", "score", "label"):
            if getattr(type(rules), method) is getattr(Rules, method):
                setattr(self, method, None)
        if type(rules).play is Rules.play:
            raise self._mistake("it must define play(self, state, move)")
        if self.displacements and type(rules).legal_moves is Rules.legal_moves:
            raise self._mistake("its pieces move, so it must define legal_moves(self, state)")
        first = self._state(bytearray(self.memory_bytes + self.width * self.height) + b"\1\0")
        rules.start(first)
        planes = np.asarray(rules.planes(first))
        self.extra_planes = 1 if planes.ndim == 2 else len(planes) if planes.ndim else 0

    def start(self, data: bytearray) -> bytes:
        return self._change(data, self._rules.start)

    def play(self, data: bytearray, row: int, column: int, to_row: int, to_column: int) -> bytes:
        move: Move = PASS if row < 0 else (row, column)
        if row != to_row or column != to_column:
            move = (move, (to_row, to_column))
        return self._change(data, self._rules.play, move)

    def legal_moves(self, data: bytearray) -> bytes:
        """Returns a mask of the policy, which may lack the pass."""
        moves = self._rules.legal_moves(self._state(data))
        if isinstance(moves, np.ndarray):
            if self._is_mask(moves):
                return moves.astype(bool, copy=False).tobytes()
            moves = moves.tolist()
        if not isinstance(moves, Iterable) or isinstance(moves, str):
            raise self._mistake(f"legal_moves must return a list of moves or a mask, not {moves!r}")
        moves = list(moves)
        if len(moves) == self._size and all(move in (0, 1) for move in moves):
            return bytes(map(bool, moves))
        mask = bytearray(self._size)
        for move in moves:
            try:
                mask[self._indices[move]] = 1
            except (KeyError, TypeError):
                mask[self._index_of_unusual(move)] = 1
        return bytes(mask)

    def planes(self, data: bytearray) -> bytes:
        planes = np.asarray(self._rules.planes(self._state(data)))
        wanted = (self.extra_planes, *self._shape)
        if planes.shape != wanted and (1, *planes.shape) != wanted:
            raise self._mistake(f"planes must return the shape {wanted}, not {planes.shape}")
        flags = planes.astype(bool, copy=False)
        if flags is not planes and (flags != planes).any():
            raise self._mistake("planes may hold only 0 and 1; give a count a plane for each step")
        return flags.tobytes()

    def score(self, data: bytearray) -> bytes:
        scores = self._rules.score(self._state(data))
        try:
            return struct.pack("=ii", *scores)
        except (TypeError, struct.error):
            raise self._mistake(f"score must return two integers, not {scores!r}") from None

    def label(self, data: bytearray, row: int, column: int) -> bytes:
        letter = self._rules.label(self._state(data), (row, column))
        if not letter:
            return b"\0"
        if not (isinstance(letter, str) and len(letter) == 1 and letter.isascii()):
            raise self._mistake(f'label must return one letter or "", not {letter!r}')
        return letter.encode()

    def _state(self, data: bytearray) -> State:
        board = np.ndarray(self._shape, _INT8, data, self.memory_bytes)
        to_move = BLACK if data[-2] == BLACK else WHITE
        return State(board, to_move, np.ndarray(self._memory, _INT32, data))

    def _change(self, data: bytearray, method: Callable[..., object], *move: Move) -> bytes:
        state = self._state(data)
        arrays = state.board, state.memory
        returned = method(state, *move)
        if returned is not None and returned is not state:
            raise self._mistake(
                f"{method.__name__} must change its state and return nothing, not {returned!r}; "
                "to end the game, set state.winner"
            )
        if state.board is not arrays[0]:
            self._copy("board", state.board, arrays[0])
        if state.memory is not arrays[1]:
            self._copy("memory", state.memory, arrays[1])
        if state.to_move not in (BLACK, WHITE):
            raise self._mistake(f"to_move must be 1 or -1, not {state.to_move!r}")
        # False would be a draw.
        if state.winner not in _OUTCOMES or isinstance(state.winner, bool | np.bool_):
            raise self._mistake(f"winner must be None, 1, -1 or 0, not {state.winner!r}")
        data[-2] = int(state.to_move) % 256
        data[-1] = _OUTCOMES[state.winner]
        return bytes(data)

    def _copy(self, name: str, given: Any, array: Any) -> None:  # noqa: ANN401
        given = np.array(given)
        if given.shape != array.shape:
            raise self._mistake(f"state.{name} must keep the shape {array.shape}")
        array[...] = given
        if (array != given).any():
            raise self._mistake(f"state.{name} must hold whole numbers that fit {array.dtype}")

    def _is_mask(self, array: Any) -> bool:  # noqa: ANN401
        if array.size not in (self._size, self._size - self.has_pass):
            return False
        if array.ndim > 1:
            return bool(array.shape[-2:] == self._shape)
        return bool(array.dtype == bool or array.max() <= 1)

    def _index_moves(self) -> dict[Move, int]:
        """A move may be given as its points, or as its index in the policy."""
        indices: dict[Move, int] = {index: index for index in range(self._size)}
        steps = self.displacements or [(0, 0)]
        places = product(steps, range(self.height), range(self.width))
        for index, ((rows, columns), row, column) in enumerate(places):
            point, end = (row, column), (row + rows, column + columns)
            if 0 <= end[0] < self.height and 0 <= end[1] < self.width:
                indices[point, end] = index
            if point == end:
                indices[point] = index
        if self.has_pass:
            indices[PASS] = self._size - 1
        return indices

    def _index_of_unusual(self, move: Move) -> int:
        def as_tuples(part: Move) -> Move:
            return (
                tuple(map(as_tuples, part)) if isinstance(part, list | tuple | np.ndarray) else part
            )

        move = as_tuples(move)
        if move in self._indices:
            return self._indices[move]
        if move == PASS:
            raise self._mistake("legal_moves lists a pass, but has_pass is False")
        form = "((row, column), (row, column)) by one of the displacements"
        raise self._mistake(
            f"legal_moves lists {move!r}, but a move is "
            f"{form if self.displacements else '(row, column)'} on the board"
        )

    def _warn_of_misspellings(self) -> None:
        usual, own = {name for name in dir(Rules) if name[0] != "_"}, type(self._rules)
        unset = [name for name in usual if getattr(own, name) is getattr(Rules, name)]
        for name in set(dir(self._rules)) - usual:
            for meant in get_close_matches(name, unset, 1, cutoff=0.9):
                warnings.warn(f"{self._class} has {name}; did you mean {meant}?", stacklevel=1)

    def _symmetry_bits(self) -> int:
        given = self._rules.symmetries
        bits = 0
        for name in [given] if isinstance(given, str) else given:
            bits |= _SYMMETRIES[self._choice("symmetry", name, _SYMMETRIES)]
        return bits

    def _number(self, name: str, allowed: range) -> int:
        given = getattr(self._rules, name, None)
        if given is None or given not in allowed:
            raise self._mistake(f"its {name} must be from {allowed[0]} to {allowed[-1]}")
        return int(given)

    def _choice(self, name: str, given: str, allowed: Collection[str]) -> str:
        if given not in allowed:
            raise self._mistake(f"its {name} {given!r} is not one of {', '.join(allowed)}")
        return given

    def _mistake(self, words: str) -> ValueError:
        return ValueError(f"{self._class}: {words}")
