"""Measures POWER in Markov decision processes, with proven error bounds.

    model = potentia.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    table = potentia.estimate(model, gamma=[0.9, 0.99], samples=1e6)
    potentia.show(table)

A keyword is the name of the command's option, with `_` for `-`. The engine runs in this process,
in a JVM that starts at the first call.
"""

from importlib.metadata import version

from ._errors import BadInput, JvmError
from ._model import Model, read
from ._results import Page, load, samples, show
from ._run import compare, estimate, pair, rollout, sweep
from ._sources import explore, from_arrays, from_gymnasium, from_networkx

__version__ = version("potentia")

__all__ = [
    "BadInput",
    "JvmError",
    "Model",
    "Page",
    "compare",
    "estimate",
    "explore",
    "from_arrays",
    "from_gymnasium",
    "from_networkx",
    "load",
    "pair",
    "read",
    "rollout",
    "samples",
    "show",
    "sweep",
]
