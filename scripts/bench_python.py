"""Prints what each call of the installed Python package costs, on a small and a large input."""

import random
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import tengen
import torch
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from pente import Pente
from transformer import Transformer

Calls = Iterator[tuple[str, Callable[[], object]]]


def seconds_of(call: Callable[[], object]) -> float:
    timer = timeit.Timer(call)
    count, _ = timer.autorange()
    return min(timer.repeat(3, count)) / count


def in_words(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 1e-3 else f"{seconds * 1e3:.3g} ms"


def random_game(name: str | tengen.Rules, moves: int) -> tengen.Game:
    chance = random.Random(1)
    game = tengen.Game(name)
    while len(game.moves) < moves:
        game.play(chance.choice([move for move in game.legal_moves() if move != "pass"]))
        if game.result:
            game.undo()
    return game


def calls(game: tengen.Game, in_python: tengen.Game) -> Calls:
    def play_and_undo(played: tengen.Game) -> Callable[[], object]:
        move = int(played.legal_mask().argmax())

        def both() -> None:
            played.play(move)
            played.undo()

        return both

    size = game.policy_size

    def empty(planes: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return np.zeros((len(planes), size), np.float32), np.zeros(len(planes), np.float32)

    def choose(player: tengen.Player, position: tengen.Game = game) -> Callable[[], object]:
        def afresh() -> None:
            player.new_game()
            player.choose(position)

        return afresh

    name, moves, twin = game.name, game.moves, game.copy()
    yield "`Game(name, moves)`", lambda: tengen.Game(name, moves)
    yield "`play` and `undo`", play_and_undo(game)
    yield "`legal_moves`", game.legal_moves
    yield "`legal_mask`", game.legal_mask
    yield "`planes`", game.planes
    yield "`copy`", game.copy
    yield "`==` and `hash`", lambda: (game == twin, hash(game))
    yield '`Player("net")` and its first move', lambda: tengen.Player(nodes=1).choose(game)
    yield "`choose`, our net, 1 node", choose(tengen.Player(nodes=1))
    yield "`choose`, our net, 200 nodes", choose(tengen.Player(nodes=200))
    yield "`choose`, an empty function, 1 node", choose(tengen.Player(empty, nodes=1))
    yield "`choose`, an empty function, 200 nodes", choose(tengen.Player(empty, nodes=200))
    module = Transformer(game)
    yield "`choose`, the transformer, 1 node", choose(tengen.Player(module, nodes=1))
    with torch.no_grad():
        alone, planes = Transformer(game).eval(), torch.tensor(game.planes()[None]).float()
        yield "The transformer alone", lambda: alone(planes)
    yield "`choose`, Pente, `uct`, 200 nodes", choose(tengen.Player("uct", nodes=200), in_python)
    yield "`rate`, a function, 2 games", lambda: tengen.rate(first_legal, name, "random", 2)
    with tempfile.TemporaryDirectory() as folder:
        yield (
            "`train(model=)`, no generations",
            lambda: tengen.train(game=name, model=module, out=folder, generations=0),
        )


def first_legal(game: tengen.Game) -> int:
    return int(game.legal_mask().argmax())


def main() -> None:
    torch.set_num_threads(1)
    inputs = [("othello:6", 4, Pente(7)), ("go:19", 300, Pente(19))]
    columns = [
        {
            label: in_words(seconds_of(call))
            for label, call in calls(random_game(name, moves), random_game(pente, 4))
        }
        for name, moves, pente in inputs
    ]
    print("| Call | Small | Large |\n|---|---|---|")
    for label in columns[0]:
        print(f"| {label} | {columns[0][label]} | {columns[1][label]} |")


if __name__ == "__main__":
    main()
