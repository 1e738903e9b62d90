"""Models from Python's objects."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from ._arrays import java_array, java_buffer, java_list, reals
from ._errors import BadInput
from ._jvm import Java, java, python_errors
from ._model import Model, wrap
from ._names import fields, joined, name

_State = TypeVar("_State", bound=Hashable)


def from_gymnasium(env: Any) -> Model:
    """The model in `env.unwrapped.P`, as FrozenLake, CliffWalking and Taxi have it.

    A transition that is `terminated` leads to an absorbing state, and these have the label
    `terminated`. Play starts where `initial_state_distrib` says; if that is uneven, a table that
    follows play needs `start`. The environment's rewards and wrappers are left out.
    """
    env = getattr(env, "unwrapped", env)
    if not hasattr(env, "P"):
        raise BadInput(f"{type(env).__name__} has no table P of transitions; use explore")
    if getattr(env, "fickle_passenger", False):
        raise BadInput("Taxi's table P leaves out fickle_passenger; turn that off, or use explore")
    table = dict(_items(env.P))
    transitions = _Transitions(table)
    for state, actions in table.items():
        for action, outcomes in _items(actions):
            for probability, next_state, _, terminated in outcomes or [(0, state, 0, False)]:
                transitions.add(state, action, next_state, probability, terminated)
    chances = {s: p for s, p in _items(getattr(env, "initial_state_distrib", ())) if p > 0}
    even = bool(np.allclose(list(chances.values()), 1 / max(1, len(chances)), atol=0))
    return wrap(transitions.model(chances, even))


def from_networkx(graph: Any) -> Model:
    """A state for each node, and a sure move along each edge, named after its end.

    Edges with the same attribute `action` are that action's outcomes, each with its `probability`.
    An undirected edge goes both ways, and a node that no edge leaves is absorbing.
    """
    transitions = _Transitions(graph.nodes)
    moves = set()
    for state, next_state, edge in graph.to_directed(as_view=True).edges(data=True):
        if not edge.keys() & {"action", "probability"}:
            if (state, next_state) in moves:
                continue
            moves.add((state, next_state))
        action = edge.get("action", next_state)
        transitions.add(state, action, next_state, edge.get("probability", 1))
    return wrap(transitions.model())


def explore(
    start: _State,
    step: Callable[[_State], Mapping[Any, _State | Mapping[_State, float]]],
    *,
    max_states: float = 1_000_000,
) -> Model:
    """The states that can be reached from `start`, breadth first.

    `step(state)` gives `{action: next_state}` or `{action: {next_state: probability}}`. A state
    with no actions is absorbing. The fields of a named tuple or a dataclass become variables.
    """
    transitions = _Transitions([start])
    for state in transitions.states:  # The list grows meanwhile.
        actions = step(state)
        if not isinstance(actions, Mapping):
            raise BadInput(
                f"step({state!r}) gave {actions!r}; give a dict by action, or {{}} for no actions"
            )
        for action, outcome in actions.items():
            if not isinstance(outcome, Mapping):
                transitions.add(state, action, outcome, 1)
                continue
            possible = [(s, p) for s, p in outcome.items() if p != 0]
            for next_state, probability in possible or [(state, 0)]:
                transitions.add(state, action, next_state, probability)
        if len(transitions.states) > max_states:
            raise BadInput(
                f"more than {max_states:,.0f} states can be reached, such as"
                f" {name(transitions.states[-1])}; bound them, or raise max_states",
                ["max_states"],
            )
    return wrap(transitions.model(start=[start]))


def from_arrays(transitions: Any, axes: str | None = None) -> Model:
    """A model from probabilities: a dense or SciPy sparse array, or a list of matrices.

    `axes` is "sas" for P[state, action, next state], "ass" for P[action, state, next state], or
    "ssa"; by default the shape tells. In a matrix the first two axes are merged. States and actions
    are named by number, and a row of zeros is an action that its state does not have.
    """
    if axes is not None and axes.upper() not in ("SAS", "ASS", "SSA"):
        raise BadInput(f"axes={axes!r}: give 'sas', 'ass' or 'ssa'", ["axes"])
    order = axes and java("org.potentia.format.Axes").valueOf(axes.upper())
    with python_errors():
        if hasattr(transitions, "tocoo"):
            return _from_sparse([transitions], transitions.shape, order)
        if isinstance(transitions, list | tuple) and any(hasattr(m, "tocoo") for m in transitions):
            shape = np.shape(transitions[0])
            if not all(hasattr(m, "tocoo") and m.shape == shape for m in transitions):
                raise BadInput("transitions: give matrices that are all sparse, and of one shape")
            return _from_sparse(transitions, (len(transitions), *shape), order)
        array = reals(transitions, "transitions")
        lengths = java_array(array.shape, np.int32)
        return wrap(java("org.potentia.format.Models").ofArray(java_buffer(array), lengths, order))


def _from_sparse(parts: Sequence[Any], shape: tuple[int, ...], axes: Java) -> Model:
    """The parts lie one after another in an array of this shape."""
    parts = [part.tocoo() for part in parts]
    places = [
        np.ravel_multi_index(part.coords, part.shape) + index * np.prod(part.shape)
        for index, part in enumerate(parts)
    ]
    values = reals(np.concatenate([part.data for part in parts]), "transitions")
    array = java("org.potentia.internal.format.array.SparseArray")(
        java_array(shape, np.int32),
        java_array(np.concatenate(places), np.int64),
        java_array(values, np.float64),
    )
    return wrap(java("org.potentia.internal.format.array.ArrayModelReader").read(array, axes))


def _items(table: Any) -> Iterable[tuple[Any, Any]]:
    return table.items() if isinstance(table, Mapping) else enumerate(table)


class _Transitions:
    """Numbers states and actions as they come, so that a model crosses as a few arrays."""

    def __init__(self, states: Iterable[Any]) -> None:
        self.states: list[Any] = []
        self._numbers: dict[Hashable, int] = {}
        self._actions: dict[Hashable, int] = {}
        self._columns: tuple[list[Any], ...] = ([], [], [], [], [])
        for state in states:
            self._number(state)

    def add(
        self, state: object, action: object, end: object, chance: float, terminated: bool = False
    ) -> None:
        states, actions, ends, chances, flags = self._columns
        states.append(self._numbers[state])
        actions.append(self._actions.setdefault(action, len(self._actions)))
        ends.append(self._number(end))
        chances.append(chance)
        flags.append(terminated)

    def model(self, start: Iterable[Hashable] = (), even: bool = True) -> Java:
        states, actions, ends, chances, flags = self._columns
        variables = [fields(state) for state in self.states]
        names = [joined(v) or name(s) for s, v in zip(self.states, variables, strict=True)]
        with python_errors():
            model = java("org.potentia.internal.python.Transitions")(
                java_array(states, np.int32),
                java_array(actions, np.int32),
                java_array(ends, np.int32),
                java_array(reals(chances, "probabilities"), np.float64),
                java_array(flags, np.bool_),
            ).model(
                java_list(names),
                java_list([name(action) for action in self._actions]),
                java_array([self._number(state) for state in start], np.int32),
                even,
            )
            variables += [{}] * (model.mdp().stateCount() - len(variables))
            keys = dict.fromkeys(key for values in variables for key in values)
            if keys:
                columns = [_variable(key, variables) for key in keys]
                model = model.withVariables(java("java.util.ArrayList")(columns))
        return model

    def _number(self, state: object) -> int:
        try:
            number = self._numbers.setdefault(state, len(self.states))
        except TypeError:
            raise BadInput(
                f"the state {state!r} is not hashable; use tuples, or frozen sets and dataclasses"
            ) from None
        if number == len(self.states):
            self.states.append(state)
        return number


def _variable(key: str, variables: list[dict[str, str]]) -> Java:
    numbers: dict[str, int] = {}
    by_state = [numbers.setdefault(values.get(key, "none"), len(numbers)) for values in variables]
    variable = java("org.potentia.model.Variable")
    return variable.of(key, java_list(list(numbers)), java_array(by_state, np.int32))
