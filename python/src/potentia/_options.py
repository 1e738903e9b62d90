"""Keywords as the engine's options. Its option table, saved by the build, says what they are."""

import inspect
import json
import os
import textwrap
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

from ._jvm import BUNDLE, Java, java
from ._names import fields, name

_Function = TypeVar("_Function", bound=Callable[..., object])

OPTIONS: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
"""By the method of `Power` that takes them, and by keyword."""

for _row in json.loads((BUNDLE / "options.json").read_bytes()):
    OPTIONS[_row["method"]][_row["key"].replace("-", "_")] = _row


def takes_options(method: str) -> Callable[[_Function], _Function]:
    """Lists a method's options in a function's signature and help, in place of `**options`."""

    def describe(function: _Function) -> _Function:
        signature = inspect.signature(function)
        parameters = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        lines = [inspect.getdoc(function) or "", "", "Options, with None for the default:"]
        for keyword, option in OPTIONS[method].items():
            parameters.append(
                inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None)
            )
            lines += textwrap.wrap(
                f"{keyword}: {option['help']}", 88, initial_indent="  ", subsequent_indent="      "
            )
        function.__dict__["__signature__"] = signature.replace(parameters=parameters)
        function.__doc__ = "\n".join(lines)
        return function

    return describe


def java_options(method: str, options: Mapping[str, object], states: Container[str] = ()) -> Java:
    """The engine checks the keywords, and reads their values from text as the command does."""
    converted = java("java.util.LinkedHashMap")()
    for keyword, value in options.items():
        converted.put(keyword, _value(value, OPTIONS[method].get(keyword, {}), states))
    return converted


def java_path(path: str | os.PathLike[str]) -> str:
    """Java's working directory stays the one that it started in, while Python's may change."""
    text = os.path.expanduser(path)
    moved = os.getcwd() != str(java("java.lang.System").getProperty("user.dir"))
    return os.path.join(os.getcwd(), text) if moved and text else text


def java_source(source: str | os.PathLike[str]) -> str:
    """For text that may be a file's path, or something else such as `grid:8x8`."""
    is_path = not isinstance(source, str) or os.path.exists(os.path.expanduser(source))
    return java_path(source) if is_path else str(source)


def _value(value: object, option: Mapping[str, Any], states: Container[str]) -> object:
    if value is None or isinstance(value, java("org.potentia.reward.Rewards")):
        return value
    if isinstance(value, str | os.PathLike):
        if option.get("type") == "Path":
            return java_path(value)
        return java_source(value) if option.get("path") else os.fspath(value)
    return _texts(value, () if option.get("type") == "Double" else states)


def _texts(value: object, states: Container[str]) -> object:
    """Text, or a list or map of it. A tuple is a list, unless it is one of the states."""
    if isinstance(value, Mapping):
        return java("java.util.LinkedHashMap")({name(k): name(v) for k, v in value.items()})
    is_state = isinstance(value, tuple | frozenset) and (fields(value) or name(value) in states)
    is_scalar = isinstance(value, str | Enum) or getattr(value, "shape", None) == ()
    if isinstance(value, Iterable) and not is_state and not is_scalar:
        return java("java.util.ArrayList")([_texts(item, states) for item in value])
    return name(value)
