"""The commands that give a table."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._arrays import java_buffer, reals
from ._call import call
from ._errors import BadInput
from ._jvm import Java, java, python_errors
from ._model import Model, read
from ._names import name
from ._options import OPTIONS, java_options, java_path, takes_options
from ._results import frame

_Source = Model | str | os.PathLike[str]


@takes_options("estimate")
def estimate(model: _Source, *, progress: bool = True, **options: object) -> pd.DataFrame:
    """POWER by state, or another `table`, with the columns of the command `estimate`.

    The model may be a file, with the options of `read`. `rewards` may be an array of samples ×
    states, or a DataFrame with a column for each state. Notes are in the table's `attrs["notes"]`.
    """
    return _run("estimate", model, options, progress)


@takes_options("pair")
def pair(model: _Source, *, progress: bool = True, **options: object) -> pd.DataFrame:
    """POWER for two agents, as the command `pair` gives it."""
    return _run("pair", model, options, progress)


@takes_options("compare")
def compare(model: _Source, *, progress: bool = True, **options: object) -> pd.DataFrame:
    """Whether one state or action beats another: a row for each theorem, difference and vote."""
    return _run("compare", model, options, progress)


@takes_options("rollout")
def rollout(model: _Source, **options: object) -> pd.DataFrame:
    """Play under one sample of the rewards, with a row for each step. `show` animates it."""
    return _run("rollout", model, options, progress=False)


def sweep(
    file: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    progress: bool = True,
    **options: object,
) -> pd.DataFrame:
    """Every combination in a YAML file, as one table. It is stored in `out`, and can resume.

    A job that fails leaves a note, and no rows. With `dry_run` the table is a forecast of each
    job's time and memory. The other options are `overwrite`, `threads` and `checkpoint_seconds`.
    """
    converted = java_options("sweep", {"out": None if out is None else java_path(out), **options})
    return frame(*call("sweep", java_path(file), converted, dry_run, progress=progress))


def _run(method: str, model: _Source, options: dict[str, object], progress: bool) -> pd.DataFrame:
    if isinstance(model, str | os.PathLike):
        model = read(model, **{key: options.pop(key) for key in OPTIONS["of"] if key in options})
    elif not isinstance(model, Model):
        raise TypeError(
            f"a {type(model).__name__} is no model; make one with from_gymnasium, from_arrays,"
            " from_networkx or explore"
        )
    if not isinstance(options.get("rewards"), str | os.PathLike | None):
        options["rewards"] = _rewards(options["rewards"], model)
    converted = java_options(method, options, model._power.model().mdp().stateNames())
    return frame(*call(method, model._source, converted, progress=progress))


def _rewards(given: Any, model: Model) -> Java:
    if isinstance(given, pd.DataFrame | pd.Series | Mapping):
        given = _in_order(given, model.states)
    rows = np.atleast_2d(reals(given, "rewards"))
    if rows.ndim > 2:
        raise BadInput(f"rewards: the shape is {rows.shape}; give samples x states", ["rewards"])
    with python_errors():
        return java("org.potentia.reward.Rewards").array(java_buffer(rows), rows.shape[1])


def _in_order(by_state: Any, states: list[str]) -> Any:
    """Rewards that carry their states' names go by those, and not by their places."""
    columns = {name(state): values for state, values in by_state.items()}
    unmatched = sorted(columns.keys() ^ set(states))
    if unmatched or len(by_state.keys()) != len(states):
        cause = (
            f"'{unmatched[0]}' is not in both them and the model" if unmatched else "one repeats"
        )
        raise BadInput(f"rewards: name each state once; {cause}", ["rewards"])
    return reals([columns[state] for state in states], "rewards").T
