"""Finds a game or a net in a Python file that the user has named, as FILE.py or FILE.py:NAME.

Loading a file runs its code, so nothing but the user's own flags and arguments may lead here.
"""

import importlib.util
import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

_SOURCE = re.compile(r"(.*\.py)(?::(\w+))?")
_PLUGIN = "plugin:"


def python_source(game: str) -> str | None:
    """The FILE.py[:NAME] of a game that is named plugin:FILE.py[:NAME]."""
    prefix, source = game.strip()[: len(_PLUGIN)], game.strip()[len(_PLUGIN) :]
    return source if prefix.lower() == _PLUGIN and _SOURCE.fullmatch(source) else None


def flag_value(arguments: Sequence[str], flag: str) -> str | None:
    for word, following in zip(arguments, [*arguments[1:], None], strict=False):
        if word == "--":
            break
        if word == flag:
            return following
        if word.startswith(flag + "="):
            return word.partition("=")[2]
    return None


def names_python(arguments: Sequence[str]) -> bool:
    """Whether a command line has a model or a game in Python."""
    game = flag_value(arguments, "--game") or ""
    return flag_value(arguments, "--model") is not None or python_source(game) is not None


@cache
def _module(path: Path) -> ModuleType:
    imported = sys.modules.get(path.stem)
    if imported and Path(getattr(imported, "__file__", None) or "").resolve() == path:
        return imported
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    # As in a script, the files beside it can be imported.
    sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module


def find(source: str, usual_name: str, is_candidate: Callable[[type], bool]) -> object:
    """Without a NAME, it is the object with the usual name, or else the file's only candidate."""
    parts = _SOURCE.fullmatch(source)
    if not parts or not Path(parts[1]).is_file():
        raise ValueError(f"{source}: there is no such Python file; give FILE.py or FILE.py:NAME")
    module, name = _module(Path(parts[1]).resolve()), parts[2]
    if hasattr(module, name or usual_name):
        return getattr(module, name or usual_name)
    classes = {
        each.__name__: each
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__ and is_candidate(each)
    }
    if len(classes) == 1 and not name:
        return next(iter(classes.values()))
    problem = f"say which {usual_name} in it is meant"
    if name or not classes:
        problem = f"it has no {name or usual_name}"
    raise ValueError(f"{parts[1]}: {problem}; write {parts[1]}:{' or '.join(classes) or 'NAME'}")
