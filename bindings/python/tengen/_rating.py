"""Rating a player."""

import os
from collections.abc import Callable

from tengen import _core
from tengen._game import Game, Move, _item
from tengen._games import GameLike, checked_seed, resolve
from tengen._net import Net, is_module
from tengen._player import Player, PlayerName, as_player


def rate(
    player: Callable[[Game], Move] | PlayerName | Net,
    game: GameLike = "gomoku",
    opponent: Player | PlayerName | Net | None = None,
    games: int = 20,
    *,
    ms: float = 100,
    seed: int = 1,
    threads: int | None = None,
) -> dict[str, float]:
    """Plays generated openings with both colours, against `opponent` or each level of the ladder.

    `player` is a Player, or anything that makes one, or a function. A function gets a copy of the
    game, on the caller's thread, and returns its next move. An illegal one loses the game. If it
    has a method `new_game(seed)`, that comes before each game. `ms` is for an opponent without a
    limit of its own. `threads` games of a Player are played at once: by default one if a side is
    timed, and otherwise enough to fill the cores or a Net's batches.

    The result has `elo`, `elo_low`, `elo_high`, `wins`, `draws`, `losses` and `forfeits`.
    """
    if callable(opponent) and not (isinstance(opponent, Player | Net) or is_module(opponent)):
        raise TypeError("only `player` can be a function of a game; wrap a net in tengen.Net")
    known = resolve(game)
    other = as_player(opponent)._spec() if opponent is not None and opponent != "" else None
    settings = known.core, other, games, ms, checked_seed(seed), threads
    # A subclass may choose its moves in its own way.
    if type(player) is Player or isinstance(player, str | os.PathLike | Net) or is_module(player):
        return _core.rate(as_player(player)._spec(), *settings)

    def choose(core: _core.Position) -> int:
        asked = Game._around(known, core)
        move = _item(player(asked.copy()))
        return move if isinstance(move, int) else asked.move_index(move)

    return _core.rate((choose, getattr(player, "new_game", lambda _: None)), *settings)
