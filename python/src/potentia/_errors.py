"""The package's exceptions."""

from collections.abc import Iterable


class BadInput(ValueError):
    """A model or option that cannot be used. `keys` has the keywords at fault, where known."""

    __module__ = "potentia"

    def __init__(self, message: str, keys: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.keys = tuple(keys)


class JvmError(RuntimeError):
    """The engine cannot run in this process."""

    __module__ = "potentia"
