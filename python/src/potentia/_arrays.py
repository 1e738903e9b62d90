"""NumPy's arrays as Java's, each copied whole."""

from typing import Any

import jpype
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import BadInput
from ._jvm import Java, java


def reals(values: ArrayLike, what: str) -> NDArray[Any]:
    """The values as doubles, if that loses nothing."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"its type is {array.dtype}")
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise BadInput(f"{what}: give an array of real numbers ({error})") from None


def java_array(values: ArrayLike, dtype: DTypeLike) -> Java:
    """Flattened, with the last axis varying fastest."""
    java("java.lang.Object")
    return jpype.JArray.of(np.asarray(values, dtype).ravel())


def java_buffer(values: ArrayLike) -> Java:
    return java("java.nio.DoubleBuffer").wrap(java_array(values, np.float64))


def java_list(texts: list[str]) -> Java:
    return java("java.util.Arrays").asList(java("java.lang.String")[:](texts))
