"""Models that are not plain grids: `python worlds.py FOLDER` writes each as a CSV file."""

import itertools
import sys
from collections import deque
from pathlib import Path

import numpy as np

from models import MOVES, write_csv

WITH_STAY = {"stay": (0, 0)} | MOVES
SIDES = {
    "up": ("left", "right"),
    "down": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}


def explore(start, step):
    """The rows of every state that `step(state) -> (action, next state, probability)...` reaches."""
    seen, queue = {start}, deque([start])
    while queue:
        state = queue.popleft()
        for action, to, p in step(state):
            yield str(state), action, str(to), p
            if to not in seen:
                seen.add(to)
                queue.append(to)


def cells(text):
    return {
        (y, x): c for y, line in enumerate(text.split()) for x, c in enumerate(line) if c != "#"
    }


def add(a, b):
    return a[0] + b[0], a[1] + b[1]


def inside(cell, side):
    return min(cell) >= 0 and max(cell) < side


def sokoban(text):
    floor = cells(text)

    def step(state):
        at, boxes = state
        for action, way in WITH_STAY.items():
            to, behind = add(at, way), add(at, add(way, way))
            if to in floor and (to not in boxes or (behind in floor and behind not in boxes)):
                yield action, (to, tuple(sorted(behind if box == to else box for box in boxes))), 1

    return explore(((0, 0), tuple(c for c in floor if floor[c] == "X")), step)


def heading(side):
    """An agent that turns and goes forward."""

    def step(state):
        at, (dy, dx) = state
        to = add(at, (dy, dx))
        yield from (
            ("left", (at, (-dx, dy)), 1),
            ("right", (at, (dx, -dy)), 1),
            ("stay", state, 1),
            ("forward", (to if inside(to, side) else at, (dy, dx)), 1),
        )

    return explore(((0, 0), (0, 1)), step)


def racetrack(side):
    def step(state):
        at, velocity = state
        for push in itertools.product((-1, 0, 1), repeat=2):
            faster = add(velocity, push)
            if max(map(abs, faster)) <= 2:
                yield (
                    str(push),
                    (add(at, faster), faster) if inside(add(at, faster), side) else (at, (0, 0)),
                    1,
                )

    return explore(((0, 0), (0, 0)), step)


def clock(side, period):
    """A grid with a clock, as any patrol makes: no cycle is shorter than the period."""

    def step(state):
        for action, way in WITH_STAY.items():
            if inside(to := add(state[0], way), side):
                yield action, (to, (state[1] + 1) % period), 1

    return explore(((0, 0), 0), step)


def ghost(text):
    floor = cells(text)

    def step(state):
        if state == "dead":
            return
        at, it = state
        haunts = [to for way in MOVES.values() if (to := add(it, way)) in floor]
        for (action, way), haunt in itertools.product(WITH_STAY.items(), haunts):
            if (to := add(at, way)) in floor:
                yield action, "dead" if to in (it, haunt) else (to, haunt), 1 / len(haunts)

    return explore(((0, 0), max(floor)), step)


def sideways(side, slip, holes=0.0, seed=2):
    """FrozenLake's and Russell and Norvig's slip: to either side of the chosen move."""
    hole = np.random.default_rng(seed).random((side, side)) < holes
    hole[0, 0] = False

    def step(at):
        for action in () if hole[at] else MOVES:
            for taken, p in zip(
                (action, *SIDES[action]), (1 - slip, slip / 2, slip / 2), strict=True
            ):
                yield action, to if inside(to := add(at, MOVES[taken]), side) else at, p

    return explore((0, 0), step)


def digraph(states, actions, slip=0.0, seed=1):
    rng = np.random.default_rng(seed)
    for s, a in np.ndindex(states, actions):
        yield from (
            (f"s{s}", f"a{a}", f"s{to}", p)
            for to, p in zip(rng.choice(states, 2, replace=False), (1 - slip, slip), strict=True)
            if p
        )


def line(states, moves):
    """States in a row. `moves(i)` gives each action's {next index: probability}, clamped to the row."""
    for i in range(states):
        for a, outcomes in enumerate(moves(i)):
            yield from (
                (f"s{i}", f"a{a}", f"s{min(max(to, 0), states - 1)}", p)
                for to, p in outcomes.items()
            )


def manhattan(side):
    """One-way streets on a torus, each the other way from the last."""

    def step(at):
        yield "along", (at[0], (at[1] + (1 if at[0] % 2 else -1)) % side), 1
        yield "across", ((at[0] + (1 if at[1] % 2 else -1)) % side, at[1]), 1

    return explore((0, 0), step)


def fuel(side, tank):
    """Every move burns fuel, which depots refill. An agent that runs dry is stuck."""

    def step(state):
        at, left = state
        for action, way in MOVES.items():
            if left and inside(to := add(at, way), side):
                yield action, (to, tank if to[0] % 6 == to[1] % 6 == 0 else left - 1), 1

    return explore(((0, 0), tank), step)


def glider(side):
    """Always moves on, on a torus, and turns by at most 45 degrees."""
    ways = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]

    def step(state):
        for turn in (-1, 0, 1):
            way = (state[1] + turn) % 8
            yield str(turn), (tuple(x % side for x in add(state[0], ways[way])), way), 1

    return explore(((0, 0), 0), step)


def jugs(*sizes):
    """The water-jug puzzle: fill a jug, empty it, or pour it into another."""

    def step(held):
        for i, size in enumerate(sizes):
            yield f"fill {i}", (*held[:i], size, *held[i + 1 :]), 1
            yield f"empty {i}", (*held[:i], 0, *held[i + 1 :]), 1
        for i, j in itertools.permutations(range(len(sizes)), 2):
            poured = min(held[i], sizes[j] - held[j])
            yield (
                f"pour {i} {j}",
                tuple(x + poured * ((k == j) - (k == i)) for k, x in enumerate(held)),
                1,
            )

    return explore((0,) * len(sizes), step)


MAZE = "......... .##.#.##. .#.....#. ...#.#... .#.....#. .##.#.##. ........."
WORLDS = {
    "sokoban": lambda: sokoban("..... .X... ...X. ....."),
    "heading": lambda: heading(32),
    "racetrack": lambda: racetrack(14),
    "clock": lambda: clock(24, 7),
    "digraph": lambda: digraph(4000, 3),
    "ghost": lambda: ghost(MAZE),
    "lake": lambda: sideways(64, 2 / 3, holes=0.1),
    "sideways": lambda: sideways(64, 0.2),
}
AWKWARD = {
    "triangles": lambda: line(
        4095, lambda i: [{i - i % 3 + (i + 1) % 3: 1}] + [{i + 3: 1}] * (i % 3 == 0 and i < 4092)
    ),
    "ring": lambda: line(4096, lambda i: [{(i + 1) % 4096: 1}, {(i + 2) % 4096: 1}]),
    "noisy-digraph": lambda: digraph(4096, 3, slip=0.01),
    "forest": lambda: line(4096, lambda i: [{i + 1: 0.9, 0: 0.1}, {0: 1}]),
    "river": lambda: line(4096, lambda i: [{i - 1: 1}, {i + 1: 0.35, i: 0.6, i - 1: 0.05}]),
    "queue": lambda: line(4096, lambda i: [{i + 1: 0.45, i - 1: 0.55}, {i + 1: 0.55, i - 1: 0.45}]),
}
OTHER = {
    "manhattan": lambda: manhattan(60),
    "fuel": lambda: fuel(25, 12),
    "glider": lambda: glider(22),
    "jugs": lambda: jugs(17, 23, 31),
    "de-bruijn": lambda: line(2048, lambda i: [{2 * i % 2048: 1}, {(2 * i + 1) % 2048: 1}]),
    "small-lake": lambda: sideways(20, 2 / 3, holes=0.2, seed=5),
    "wide-sideways": lambda: sideways(100, 0.1),
    "ghost-rooms": lambda: ghost("...#... ....... ...#... #.###.# ...#... ......."),
}

if __name__ == "__main__":
    for name, rows in (WORLDS | AWKWARD | OTHER).items():
        write_csv(rows(), Path(sys.argv[1]) / f"{name}.csv")
