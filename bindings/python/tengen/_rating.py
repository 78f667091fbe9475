"""Rating a player that is written in Python."""

import os
from collections.abc import Callable

from tengen import _core
from tengen._game import Game
from tengen._waiting import Job


def rate(
    player: Callable[[Game], str],
    game: str = "gomoku",
    opponent: str | os.PathLike[str] | None = None,
    games: int = 20,
    *,
    ms: float = 100,
    seed: int = 1,
) -> dict[str, float]:
    """Plays generated openings with both colours, against `opponent` or each level of the ladder.

    `player` gets a copy of the game, on the caller's thread, and returns its next stone. An illegal
    one loses the game. If it has a method `new_game(seed)`, that comes before each game. `ms` is
    for an opponent without a limit of its own.

    The result has `elo`, `elo_low`, `elo_high`, `wins`, `draws`, `losses` and `forfeits`.
    """
    job = Job()
    new_game = getattr(player, "new_game", lambda _: None)

    def choose(core: _core.Game) -> _core.Point:
        asked = Game._around(core)
        return job.ask_caller(lambda: asked._read_one(player(asked.copy())))

    def begin(game_seed: int) -> None:
        job.ask_caller(lambda: new_game(game_seed))

    other = os.fspath(opponent or "")
    return job.run(lambda: _core.rate(choose, begin, game, other, games, ms, seed, job.stop))
