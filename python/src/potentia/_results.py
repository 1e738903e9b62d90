"""Results as DataFrames, arrays and figures."""

import html
import json
import os
import weakref
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._call import call
from ._errors import BadInput
from ._jvm import Java
from ._options import java_options, java_path

# By the table's id. Pandas copies `attrs` to every table derived from one, and pickles them.
_drawings: dict[int, Java] = {}


@dataclass(frozen=True)
class Page:
    """Figures as one page of HTML that needs no network. A notebook displays it."""

    html: str = field(repr=False)
    height: int = 720

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Potentia" sandbox="allow-scripts" width="100%" style="border: 0"'
            f' height="{self.height:d}" srcdoc="{html.escape(self.html)}"></iframe>'
        )


def show(
    results: pd.DataFrame | str | os.PathLike[str], *, height: int = 720, **options: object
) -> Page:
    """The report's figures for a table or a stored run's folder, or a rollout's animation.

    The options are those of the command `report`: `states`, `at`, `range` and `difference`.
    """
    asked = java_options("report", options)
    if not isinstance(results, pd.DataFrame):
        return Page(str(call("page", java_path(results), asked)[0]), height)
    if id(results) not in _drawings:
        raise BadInput(
            "this table has no figures; give one as potentia returned it, not a copy or a part"
        )
    return Page(str(call("page", _drawings[id(results)], asked)[0]), height)


def load(folder: str | os.PathLike[str]) -> pd.DataFrame:
    """The table that a run stored with `out`, from Python or by the command."""
    return frame(*call("load", java_path(folder)))


def samples(folder: str | os.PathLike[str]) -> dict[str, NDArray[np.float64]]:
    """The arrays that a run stored with `save_samples`, mapped from their files.

    `rewards` is samples × states, and `power` is discounts × samples × states.
    """
    files = [Path(str(file)) for file in call("sampleFiles", java_path(folder))[0]]
    return {file.stem: np.load(file, mmap_mode="r") for file in files}


def frame(result: Java, notes: list[str]) -> pd.DataFrame:
    table = pd.DataFrame({str(column.name()): _cells(column) for column in result.columns()})
    table.attrs["notes"] = notes
    if (drawing := result.drawing()) is not None:
        _drawings[id(table)] = drawing
        weakref.finalize(table, _drawings.pop, id(table))
    return table


def _cells(column: Java) -> Any:
    if column.isReal():
        return np.array(column.numbers())
    cells = json.loads(str(column.json()))
    # Pandas would make floats of integers with gaps, and objects of booleans with gaps.
    if None in cells and not any(isinstance(cell, str) for cell in cells):
        return pd.array(cells)
    return cells
