from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import potentia

GAMMA = 0.9


def make(name, **options):
    """The environment's newest version."""
    newest = max(key for key in gymnasium.registry if key.startswith(f"{name}-v"))
    return gymnasium.make(newest, **options)


def solve(env, rewards, episodic):
    """Mean POWER by value iteration, where the state that an episode ends in pays on, or once."""
    table = env.unwrapped.P
    rows = [(s, a, *o) for s in table for a in table[s] for o in table[s][a]]
    state, action, chance, end, _, ended = map(np.array, zip(*rows, strict=True))
    reward = rewards.T
    final = reward if episodic else reward / (1 - GAMMA)
    value = np.zeros_like(reward)
    for _ in range(220):
        q = np.zeros((len(table), action.max() + 1, len(rewards)))
        after = np.where(ended[:, None], final[end], value[end])
        np.add.at(q, (state, action), chance[:, None] * after)
        value = reward + GAMMA * q.max(axis=1)
    value[end[ended]] = final[end[ended]]
    return ((1 - GAMMA) / GAMMA * (value - reward)).mean(axis=1)


def playable(env):
    """The states that an episode can be in, or end in."""
    table = env.unwrapped.P
    going = list(np.flatnonzero(env.unwrapped.initial_state_distrib))
    ends = set()
    for state in going:
        for outcomes in table[state].values():
            for _, end, _, ended in outcomes:
                if ended:
                    ends.add(end)
                elif end not in going:
                    going.append(end)
    return sorted(ends.union(going))


@pytest.mark.parametrize("episodic", [False, True])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("FrozenLake", {}),
        ("FrozenLake", {"map_name": "8x8"}),
        ("CliffWalking", {}),
        ("CliffWalking", {"is_slippery": True}),
        ("Taxi", {}),
        ("Taxi", {"is_rainy": True}),
    ],
)
def test_power_agrees_with_value_iteration(name, options, episodic):
    env = make(name, **options)
    rewards = np.random.default_rng(0).random((8, env.observation_space.n))
    table = potentia.estimate(
        potentia.from_gymnasium(env), gamma=GAMMA, rewards=rewards, episodic=episodic
    )
    assert list(table.state) == [str(state) for state in range(env.observation_space.n)]
    error = np.abs(table.power - solve(env, rewards, episodic))[playable(env)]
    assert error.max() <= table.error_bound.max() + 1e-9 < 2e-4


@pytest.mark.parametrize("name", ["FrozenLake", "CliffWalking", "Taxi"])
def test_the_start_is_kept(name):
    env = make(name)
    starts = np.flatnonzero(env.unwrapped.initial_state_distrib)
    assert potentia.from_gymnasium(env).start == [str(state) for state in starts]


def test_the_ends_have_a_label():
    model = potentia.from_gymnasium(make("FrozenLake"))
    table = potentia.estimate(model, samples=10, where="terminated")
    assert list(table.state) == ["5", "7", "11", "12", "15"]


def test_a_state_that_play_both_passes_and_ends_in_is_split():
    env = SimpleNamespace(
        P={0: {"quit": [(1, 0, 0, True)], "on": [(1, 1, 0, False)]}, 1: {"on": [(1, 1, 0, False)]}},
        initial_state_distrib=[1, 0],
    )
    model = potentia.from_gymnasium(env)
    assert model.states == ["0", "1", "0 terminated"]
    table = potentia.estimate(model, rewards=[[0, 1, 0], [0, 0, 1]])
    assert list(table.power) == pytest.approx([1, 0.5, 0.5], abs=1e-4)


def test_an_uneven_start_is_not_taken_for_an_even_one():
    env = make("CliffWalking")
    env.unwrapped.initial_state_distrib[[0, 36]] = 0.1, 0.9
    model = potentia.from_gymnasium(env)
    with pytest.raises(potentia.BadInput, match="more often in some states"):
        potentia.estimate(model, table="visits", samples=10)
    table = potentia.estimate(model, table="visits", start="uneven_start", gamma=0, samples=10)
    assert list(table.occupancy[[0, 36]]) == pytest.approx([0.5, 0.5], abs=1e-3)


def test_dynamics_that_the_table_lacks_are_refused():
    with pytest.raises(potentia.BadInput, match="no table P"):
        potentia.from_gymnasium(make("CartPole"))
    with pytest.raises(potentia.BadInput, match="fickle_passenger"):
        potentia.from_gymnasium(make("Taxi", fickle_passenger=True))
