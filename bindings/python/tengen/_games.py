"""Turns whatever names a game into its rules."""

from dataclasses import dataclass
from typing import Any

from tengen import _core
from tengen._adapter import Adapter
from tengen._rules import Rules
from tengen._sources import find, python_source

# A name as for --game, such as "renju" or "plugin:libhex.so", or a game in Python.
GameLike = str | Rules | type[Rules]


@dataclass(frozen=True)
class KnownGame:
    core: _core.Rules
    # What gives this game again, in another process too.
    source: GameLike
    is_in_python: bool = False


# Users' games, by the identity of their class or instance and by their names. They stay loaded.
_loaded: dict[int | str, KnownGame] = {}


def _python_game(given: object, path: str = "") -> _core.Rules:
    rules = given() if isinstance(given, type) and issubclass(given, Rules) else given
    if not isinstance(rules, Rules):
        raise TypeError(
            f'a game is a name such as "gomoku" or a subclass of tengen.Rules, not {given!r}'
        )
    return _core.add_rules(Adapter(rules), path)


def _load(game: GameLike) -> KnownGame:
    if not isinstance(game, str):
        return KnownGame(_python_game(game), game, is_in_python=True)
    if source := python_source(game):
        found = find(source, "game", lambda each: issubclass(each, Rules))
        return KnownGame(_python_game(found, source), game, is_in_python=True)
    core = _core.Rules(game)
    return KnownGame(core, game if core.name().startswith("plugin:") else core.name())


def resolve(game: GameLike) -> KnownGame:
    key = game if isinstance(game, str) else id(game)
    known = _loaded.get(key) or _load(game)
    name = known.core.name()
    if name.startswith("plugin:"):
        # A notebook may define a game again, and files know it only by its name.
        _loaded[key] = _loaded[name] = known
        known.core.prefer()
    return known


def check(game: GameLike, games: int = 1000, *, seed: int = 1) -> dict[str, Any]:
    """Plays random games to find mistakes in a game's rules.

    Returns what `tengen check --json` prints. All is well if its `mistakes` are empty.
    """
    if games < 1:
        raise ValueError("a check needs a game or more")
    return resolve(game).core.check(games, seed)
