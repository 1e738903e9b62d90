import pickle
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy import sparse

import potentia


def digest(model):
    return model.inspect()["hash"]


def random_transitions(states, actions):
    weights = np.random.default_rng(1).random((states, actions, states)) ** 4
    weights[weights < 0.05] = 0
    weights[:, :, 0] += 0.1
    return weights / weights.sum(axis=2, keepdims=True)


SAS = random_transitions(5, 3)
ASS = SAS.transpose(1, 0, 2)


@pytest.mark.parametrize(
    ("transitions", "axes"),
    [
        (SAS, None),
        (SAS.tolist(), "sas"),
        (ASS, None),
        (np.asfortranarray(SAS), "SAS"),
        (SAS.astype(">f8"), None),
        (SAS.transpose(0, 2, 1), "ssa"),
        (sparse.csr_array(SAS.reshape(15, 5)), "sas"),
        (sparse.csc_matrix(ASS.reshape(15, 5)), "ass"),
        (sparse.coo_array(ASS), None),
        ([sparse.csr_array(matrix) for matrix in ASS], None),
    ],
)
def test_an_array_gives_the_model_of_its_file(transitions, axes):
    np.save("model.npy", SAS)
    assert digest(potentia.from_arrays(transitions, axes)) == digest(potentia.read("model.npy"))


@pytest.mark.parametrize(
    ("transitions", "axes", "message"),
    [
        (SAS * 0.5, None, "state '0', action '0'"),
        (SAS * np.nan, None, "state '0', action '0'"),
        (SAS * 1j, None, "real numbers"),
        ([[1], [0, 1]], None, "real numbers"),
        (np.zeros(0), None, "shape"),
        (SAS, "ass", "does not fit"),
        (SAS, "abc", "'sas'"),
        (sparse.coo_array(ASS), "sas", "does not fit"),
        (random_transitions(3, 3), None, "axes"),
        (sparse.csr_array(SAS.reshape(15, 5)), None, "axes"),
        ([sparse.eye(2), sparse.eye(3)], None, "one shape"),
    ],
)
def test_a_bad_array_is_refused(transitions, axes, message):
    with pytest.raises(potentia.BadInput, match=message):
        potentia.from_arrays(transitions, axes)


def test_a_lattice_is_a_grid():
    rewards = np.random.default_rng(0).random((20, 12))
    lattice = potentia.estimate(potentia.from_networkx(nx.grid_2d_graph(3, 4)), rewards=rewards)
    grid = potentia.estimate("grid:3x4", no_stay=True, rewards=rewards)
    assert list(lattice.state) == list(grid.state)
    assert list(lattice.power) == pytest.approx(list(grid.power), abs=2e-4)


def test_edges_carry_actions_and_probabilities():
    graph = nx.MultiDiGraph([("start", "safe"), ("start", "safe")])
    graph.add_edge("start", "safe", action="gamble", probability=0.25)
    graph.add_edge("start", "rich", action="gamble", probability=0.75)
    graph.add_node("alone")
    table = potentia.estimate(potentia.from_networkx(graph), rewards=[0, 0.2, 1, 0.5])
    assert list(table.state) == ["start", "safe", "rich", "alone"]
    assert list(table.power) == pytest.approx([0.8, 0.2, 1, 0.5], abs=1e-4)


class Key(Enum):
    floor = 0
    held = 1


class Pair(NamedTuple):
    agent: tuple[int, int]
    key: Key
    steps: int


@dataclass(frozen=True)
class Record:
    agent: tuple[int, int]
    key: Key
    steps: int


@pytest.mark.parametrize("kind", [Pair, Record])
def test_fields_become_variables(kind):
    def step(state):
        if state.steps == 2:
            return {}
        stuck, moved = (kind((0, c), state.key, state.steps + 1) for c in (0, np.int64(1)))
        return {"move": {stuck: 0.5, moved: 0.5}, "take": kind(state.agent, Key.held, state.steps)}

    model = potentia.explore(kind((0, 0), Key.floor, 0), step)
    assert model.start == ["agent=(0,0) key=floor steps=0"]
    table = potentia.estimate(model, samples=10, by=["key", "steps"], where="agent=(0,1)")
    assert sorted(zip(table.key, table.steps, strict=True)) == [
        ("floor", 1),
        ("floor", 2),
        ("held", 1),
        ("held", 2),
    ]
    last = kind((0, 1), Key.held, 2)
    assert len(potentia.estimate(model, samples=10, where=last)) == 1


def test_a_fork_has_the_power_of_the_better_of_two():
    def step(state):
        return {"left": (1, 0, 0), "right": {"pit": 1, "never": 0}} if state == 0 else {}

    model = potentia.explore(0, step)
    assert model.states == ["0", "(1, 0, 0)", "pit"]
    assert list(potentia.estimate(model).power) == pytest.approx([2 / 3, 0.5, 0.5], abs=2e-3)
    assert list(potentia.estimate(model, samples=10, where=(1, 0, 0)).state) == ["(1, 0, 0)"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda s: {"on": s + 1}, "more than 100 states"),
        (lambda s: {"on": {0: 0.5}}, "state '0', action 'on'"),
        (lambda s: {"on": {}}, "state '0', action 'on'"),
        (lambda s: {"on": {0: -1, 1: 2}}, "state '0', action 'on'"),
        (lambda s: {"on": {0: "half"}}, "real numbers"),
        (lambda s: {"on": [1]}, "not hashable"),
        (lambda s: {"on": "0"}, "two states are named '0'"),
        (lambda s: None, "give a dict"),
    ],
)
def test_a_bad_step_is_refused(step, message):
    with pytest.raises(potentia.BadInput, match=message):
        potentia.explore(0, step, max_states=100)


def test_a_model_and_its_table_can_be_pickled():
    model = potentia.read("datasets/rooms.txt", slip=0.2)
    table = pickle.loads(pickle.dumps(potentia.estimate(model, samples=10)))
    copy = pickle.loads(pickle.dumps(model))
    assert_frame_equal(potentia.estimate(copy, samples=10), table, check_exact=True)
