"""What Python's objects are called in a model. The names are the same in every process."""

import dataclasses
from collections.abc import Mapping
from enum import Enum


def fields(state: object) -> dict[str, str]:
    """The variables of a named tuple or a dataclass, with their values; nothing for others."""
    if dataclasses.is_dataclass(state):
        keys = [field.name for field in dataclasses.fields(state) if field.compare]
    else:
        keys = getattr(state, "_fields", []) if isinstance(state, tuple) else []
    return {key: _text(getattr(state, key), ",") for key in keys}


def name(item: object) -> str:
    """A state's or an action's name: `agent=(1,2) key=held` if it has fields."""
    return joined(fields(item)) or _text(item, ", ")


def joined(variables: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in variables.items())


def _text(value: object, comma: str) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, tuple):
        return "(" + comma.join(_text(part, comma) for part in value) + ")"
    if isinstance(value, frozenset):
        return "{" + comma.join(sorted(_text(part, comma) for part in value)) + "}"
    return str(value)
