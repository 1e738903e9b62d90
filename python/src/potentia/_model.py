"""A model that the engine holds, and reading one from a file."""

import json
import os
from typing import Any

from ._call import call
from ._jvm import Java, java
from ._options import java_options, java_source, takes_options

_SOURCE = "org.potentia.internal.python.Binding$Source"


class Model:
    """An MDP or POMDP, from `read`, `explore` or a `from_` function.

    It is immutable, is analysed once for all its estimates, and may be pickled.
    """

    __module__ = "potentia"

    def __init__(self, source: Java | bytes) -> None:
        self._held = source

    @property
    def _source(self) -> Java:
        source = java(_SOURCE)  # Refuses where the JVM cannot serve.
        # Only now, since a pool of processes hangs if a worker fails to unpickle its task.
        if isinstance(held := self._held, bytes):
            self._held = source(_serialization().deserialize(held))
        return self._held

    @property
    def _power(self) -> Java:
        return self._source.power()

    @property
    def states(self) -> list[str]:
        """The states' names, in the order of a table's rows and of an array of rewards."""
        names: list[str] = _copy(self._power.model().mdp().stateNames())
        return names

    @property
    def start(self) -> list[str]:
        """The states where play starts, evenly."""
        names = self.states
        return [names[state] for state in self._power.model().start()]

    def inspect(self) -> dict[str, Any]:
        """The sizes, hash and other facts that the command `inspect` prints."""
        facts: dict[str, Any] = _copy(self._power.inspect())
        return facts

    def __repr__(self) -> str:
        mdp = self._power.model().mdp()
        return (
            f"<potentia.Model: {mdp.stateCount():,} states, {mdp.transitionCount():,} transitions>"
        )

    def __reduce__(self) -> tuple[type["Model"], tuple[bytes]]:
        return Model, (bytes(_serialization().serialize(self._power.model())),)


@takes_options("of")
def read(source: str | os.PathLike[str], **options: object) -> Model:
    """Reads a model from a file of any of the command's formats, or makes `grid:HxW`."""
    return Model(call("read", java_source(source), java_options("of", options))[0])


def wrap(model: Java) -> Model:
    return Model(java(_SOURCE)(model))


def _serialization() -> Java:
    return java("org.apache.commons.lang3.SerializationUtils")


def _copy(document: Java) -> Any:
    """Java's lists and maps as Python's, in one crossing."""
    return json.loads(str(java("org.potentia.internal.table.JsonText").line(document).text()))
