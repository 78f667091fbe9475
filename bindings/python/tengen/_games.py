"""Turns whatever names a game into its rules."""

from collections import ChainMap
from dataclasses import dataclass, field
from typing import Any

from tengen import _core
from tengen._adapter import Adapter
from tengen._rules import Rules
from tengen._sources import find, python_source

# A name as for --game, such as "renju" or "plugin:libhex.so", or a game in Python.
GameLike = str | Rules | type[Rules]


@dataclass(frozen=True)
class KnownGame:
    """Two are equal if they have the same name and, in Python, the same plain attributes."""

    core: _core.Rules = field(compare=False)
    # What gives this game again, in another process too.
    source: GameLike = field(compare=False)
    name: str
    attributes: str | None = None

    @property
    def is_in_python(self) -> bool:
        return self.attributes is not None


# Users' games, by their names and by their class or instance. They stay loaded.
_loaded: dict[str | tuple[int, str], KnownGame] = {}


def _attributes(rules: object) -> str:
    """Whatever may be a parameter of the game, such as its size or its komi."""
    own = rules if isinstance(rules, type) else type(rules)
    found = ChainMap(
        dict(getattr(rules, "__dict__", {})), *(dict(vars(each)) for each in own.__mro__)
    )
    plain = int, float, str, tuple
    return repr(sorted((k, v) for k, v in found.items() if k[0] != "_" and isinstance(v, plain)))


def _python_game(given: object, source: GameLike, path: str = "") -> KnownGame:
    rules = given() if isinstance(given, type) and issubclass(given, Rules) else given
    if not isinstance(rules, Rules):
        raise TypeError(
            f'a game is a name such as "gomoku" or a subclass of tengen.Rules, not {given!r}'
        )
    core = _core.add_rules(Adapter(rules), path)
    return KnownGame(core, source, core.name(), _attributes(rules))


def _load(game: GameLike) -> KnownGame:
    if not isinstance(game, str):
        return _python_game(game, game)
    if path := python_source(game):
        return _python_game(find(path, "game", lambda each: issubclass(each, Rules)), game, path)
    core = _core.Rules(game)
    name = core.name()
    return KnownGame(core, game if name.startswith("plugin:") else name, name)


def resolve(game: GameLike) -> KnownGame:
    key = game if isinstance(game, str) else (id(game), _attributes(game))
    known = _loaded.get(key) or _load(game)
    if known.name.startswith("plugin:"):
        # A notebook may define a game again, and files know it only by its name.
        _loaded[key] = _loaded[known.name] = known
        known.core.prefer()
    return known


def checked_seed(seed: int) -> int:
    if not 0 <= seed < 2**64:
        raise ValueError(f"a seed runs from 0 to {2**64 - 1}, and cannot be {seed}")
    return seed


def check(game: GameLike, games: int = 1000, *, seed: int = 1) -> dict[str, Any]:
    """Plays random games to find mistakes in a game's rules.

    Returns what `tengen check --json` prints. All is well if its `mistakes` are empty.
    """
    if games < 1:
        raise ValueError("a check needs a game or more")
    return resolve(game).core.check(games, checked_seed(seed))
