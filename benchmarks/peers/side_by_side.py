"""Times Potentia beside a peer on one core, and prints the ratios as Markdown tables."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean, geometric_mean

import beside_general
import workloads
from workloads import estimate, print_header, print_row, processor_rate, three_digits


def time_peer(peer, workload, seconds):
    command = [
        sys.executable,
        Path(__file__).with_name("peers.py"),
        peer,
        workload.name,
        str(seconds),
    ]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(peer, workload, seconds):
    """Returns the two rates, their ratio, and the ratio of speeds to a given precision."""
    before = time_peer(peer, workload, seconds / 4)
    samples = 2.5 * before["rate"] * seconds
    iid = estimate([*workload.arguments(), "--sampling", "iid"], samples)
    default = estimate(workload.arguments(), samples)
    # The peer is timed on both sides of our runs, and keeps its better figure.
    theirs = max(before, time_peer(peer, workload, seconds / 4), key=lambda result: result["rate"])
    power = fmean(float(row["power"]) for row in iid.rows)
    assert abs(power - theirs["power"]) < 0.002, (
        f"POWER is {power} here and {theirs['power']} there"
    )
    variance = fmean(float(row["power_se"]) ** 2 * int(row["samples"]) for row in default.rows)
    to_precision = theirs["variance"] / theirs["rate"] / (variance / default.rate)
    return theirs["rate"], iid.rate, iid.rate / theirs["rate"], to_precision


def compare_quickly(peer, workload, seconds):
    """Returns the two rates by processor time, and their ratio."""
    theirs = time_peer(peer, workload, seconds / 2)["rate"]
    ours = processor_rate(workload.arguments(), seconds, 2.5 * theirs)
    return theirs, ours, ours / theirs


def print_table(chosen, peer, seconds, quick):
    columns = ["ratio"] if quick else ["ratio", "to a given precision"]
    print_header("workload", f"{peer}, samples/s", "Potentia, samples/s", *columns)
    ratios = []
    for workload in chosen:
        theirs, ours, *found = (compare_quickly if quick else compare)(peer, workload, seconds)
        ratios.append(found)
        rates = three_digits(theirs), three_digits(ours)
        print_row(workload.name, *rates, *(f"{ratio:.2f}" for ratio in found))
    means = map(geometric_mean, zip(*ratios, strict=True))
    print_row("geometric mean", "", "", *(f"{mean:.2f}" for mean in means))


def main():
    sets = beside_general.SETS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        default=["standard"],
        help=f"the sets standard, other, {', '.join(sets)}; any of their members; or CSV models",
    )
    parser.add_argument("--peer", choices=["numba", "jax", "quantecon"], default="numba")
    parser.add_argument("--seconds", type=float, help="about how long each of our runs takes")
    parser.add_argument("--quick", action="store_true", help="short runs, all by processor time")
    parser.add_argument("--graphs", type=Path, help="the folder of the outside state graphs")
    parser.add_argument("--gamma", type=float, help="the discount of every world")
    parser.add_argument("--write", action="store_true", help="only write the worlds, for JMH")
    options = parser.parse_args()
    seconds = options.seconds or (1.5 if options.quick else 10)
    worlds = [name for members in sets.values() for name in members]
    if options.write:
        for name in worlds:
            beside_general.find(name, None)
        return
    known = {word for each in workloads.ALL.values() for word in (each.name, each.set)}
    single = [name for name in options.names if name in worlds or name.endswith(".csv")]
    if unknown := set(options.names) - known - set(sets) - set(single):
        parser.error(f"{min(unknown)} is not among " + ", ".join([*sorted(known), *sets, *worlds]))
    chosen = [each for each in workloads.ALL.values() if {each.name, each.set} & set(options.names)]
    if chosen:
        print_table(chosen, options.peer, seconds, options.quick)
    for names in filter(None, [*(sets.get(name) for name in options.names), single]):
        print()
        beside_general.print_table(names, options.graphs, options.gamma, seconds)


if __name__ == "__main__":
    main()
