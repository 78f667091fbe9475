"""Tengen's commands, with a user's game or net."""

import inspect
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from traceback import extract_tb
from typing import Any

from tengen import _core
from tengen._game import Game
from tengen._games import GameLike, resolve
from tengen._net import Net, NetLike, as_net
from tengen._player import Player, PlayerName, as_player
from tengen._program import BAD_INPUT
from tengen._sources import find, flag_value, python_source
from tengen._training import module_trainer


def _is_module_class(candidate: type) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and issubclass(candidate, torch.nn.Module)


def _model_in(source: str, game: GameLike | None) -> Net:
    found: Any = find(source, "model", _is_module_class)
    if not isinstance(found, type):
        return as_net(found)
    if "game" not in inspect.signature(found).parameters:
        return Net(found())
    if game is None:
        raise ValueError(f"{found.__name__} is built for a game, so --model needs --game too")
    return Net(found(game=Game(game)))


def _placed(model: NetLike | None, arguments: list[str]) -> Net | None:
    """--device is for the user's module, if there is one."""
    net = None if model is None else as_net(model)
    if net and net._is_module and (device := flag_value(arguments, "--device")):
        net.function.to(device)
    return net


def _run(arguments: list[str], game: GameLike | None, model: NetLike | None) -> int:
    named_game = flag_value(arguments, "--game")
    if game is not None:
        name = resolve(game).name
        if named_game is None and arguments:
            arguments[1:1] = ["--game", name]
    elif named_game and python_source(named_game):
        resolve(named_game)
    if source := flag_value(arguments, "--model"):
        model = _model_in(source, named_game or game)
    net = _placed(model, arguments)
    trains = net is not None and arguments[:1] == ["train"]
    trainer = module_trainer(net) if trains else None
    return _core.run_as_program(arguments, net, trainer)


def main(
    arguments: Sequence[str] | None = None,
    *,
    game: GameLike | None = None,
    model: NetLike | None = None,
) -> int:
    """Makes this process the `tengen` command, and returns its exit status.

    `game` and `model` take the place of --game and --model. The arguments are by default the
    script's. Call it last and from the main thread, since it takes over Ctrl-C.
    """
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    try:
        # What the user's code prints must not get into a protocol or a line of JSON.
        with redirect_stdout(sys.stderr):
            return _run(list(sys.argv[1:] if arguments is None else arguments), game, model)
    except (ValueError, TypeError) as error:
        # An error in the user's own code needs its traceback.
        if os.path.dirname(extract_tb(error.__traceback__)[-1].filename) != os.path.dirname(
            __file__
        ):
            raise
        print(f"tengen: {error}", file=sys.stderr)
        return BAD_INPUT


def _flags(game: GameLike | None, options: dict[str, object]) -> list[str]:
    flags = [] if game is None else ["--game", resolve(game).name]
    for key, value in options.items():
        if value is not None and value is not False:
            flag = "--" + key.replace("_", "-")
            flags += [flag] if value is True else [flag, str(value)]
    return flags


def _command_player(given: Player | PlayerName | NetLike) -> tuple[str, Net | None]:
    """How a command names the player, and the model that it needs."""
    if isinstance(given, str | os.PathLike):
        return os.fspath(given), None
    player = as_player(given)
    return ("model" if player._net else player._name) + player._options, player._net


def play(
    opponent: Player | PlayerName | NetLike = "net",
    game: GameLike | None = None,
    *,
    color: str = "black",
    **flags: object,
) -> None:
    """Lets you play that colour in the terminal. The keywords are the flags of `tengen play`."""
    if color not in ("black", "white"):
        raise ValueError('color must be "black" or "white"')
    words = _flags(game, flags)
    name, net = _command_player(opponent)
    _core.run_as_call(["play", f"--{color}", "human", *words, "--", name], _placed(net, words))


def serve(model: NetLike | None = None, game: GameLike | None = None, **flags: object) -> None:
    """Serves the page until Ctrl-C. The keywords are the flags of `tengen serve`.

    The page offers the player `model`. If that is a module, its runs' checkpoints play too.
    """
    words = _flags(game, flags)
    _core.run_as_call(["serve", *words], _placed(model, words))


def engine(
    player: Player | PlayerName | NetLike = "net", game: GameLike | None = None, **flags: object
) -> None:
    """Makes this process an engine, and then ends it. The keywords are those of `tengen engine`."""
    words = _flags(game, flags)
    name, net = _command_player(player)
    sys.exit(main(["engine", *words, "--", name], model=net))
