"""Times Potentia beside general.py on worlds, by processor time."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import worlds
from models import write_csv
from workloads import ROOT, measure, print_header, print_row, processor_rate, three_digits

FOLDER = ROOT / "benchmarks" / "target" / "worlds"

# State graphs of other people's environments, which are read where they lie.
GRAPHS = ["minigrid-doorkey-8x8", "aup-damage", "aup-offset", "gym-taxi-rain"]

# Files of datasets/worlds, with the options that read them.
CONVERTED = {
    "boxes": "boxes.world",
    "haunted": "ghost.world",
    "haunted-slip": "ghost.world --slip 0.1",
    "key-door-slip": "key-door.world --slip 0.3",
    "lab-sideways": "off-switch-lab.world --slip 0.2 --sideways",
    "boxes-sideways": "boxes.world --slip 0.4 --sideways",
}
DISCOUNTS = {"small-lake": 0.95, "wide-sideways": 0.9, "ghost-rooms": 0.98, "key-door-slip": 0.95}
SETS = {
    "worlds": [*GRAPHS, *worlds.WORLDS],
    "awkward": [*worlds.AWKWARD],
    "untuned": [*worlds.OTHER, *CONVERTED],
}


@dataclass(frozen=True)
class World:
    path: Path
    gamma: float


def write(name):
    path = FOLDER / f"{name}.csv"
    FOLDER.mkdir(parents=True, exist_ok=True)
    if name in CONVERTED:
        words = CONVERTED[name].split()
        measure("convert", *words, "--out", path, "--overwrite", folder=ROOT / "datasets/worlds")
    else:
        write_csv((worlds.WORLDS | worlds.AWKWARD | worlds.OTHER)[name](), path)
    return path


def find(name, graphs):
    """The world of a name or a CSV file; None for a graph that is not at hand."""
    if name.endswith(".csv"):
        return World(Path(name).resolve(), 0.99)
    if name in GRAPHS:
        return graphs and World(graphs.resolve() / f"{name}.csv", 0.99)
    return World(write(name), DISCOUNTS.get(name, 0.99))


def peer_rate(path, gamma, seconds):
    script = Path(__file__).with_name("general.py")
    command = [sys.executable, script, path, str(gamma), str(seconds)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()[-1])


def print_table(names, graphs, gamma, seconds):
    print_header("world", "γ", "numba, samples/s", "Potentia, samples/s", "ratio")
    ratios = []
    for name in names:
        if not (world := find(name, graphs)):
            print(f"skipped {name}: give --graphs", file=sys.stderr)
            continue
        discount = gamma or world.gamma
        theirs = peer_rate(world.path, discount, seconds / 3)
        ours = processor_rate([world.path, "--gamma", discount], seconds, 3 * theirs)
        ratios.append(ours / theirs)
        rates = three_digits(theirs), three_digits(ours)
        print_row(world.path.stem, discount, *rates, f"{ratios[-1]:.1f}")
    if ratios:
        print_row("geometric mean", "", "", "", f"{geometric_mean(ratios):.1f}")
