"""Times Potentia beside a peer on one core, and prints the ratios as a Markdown table."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean, geometric_mean

import workloads
from workloads import estimate, print_header, print_row, three_digits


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", default=["standard"], help="workloads, or the sets standard and other"
    )
    parser.add_argument("--peer", choices=["numba", "jax", "quantecon"], default="numba")
    parser.add_argument(
        "--seconds", type=float, default=10, help="about how long each of our runs takes"
    )
    options = parser.parse_args()
    chosen = [each for each in workloads.ALL.values() if {each.name, each.set} & set(options.names)]
    if not chosen:
        parser.error("choose among " + ", ".join(workloads.ALL))
    print_header(
        "workload",
        f"{options.peer}, samples/s",
        "Potentia, samples/s",
        "ratio",
        "to a given precision",
    )
    ratios = []
    for workload in chosen:
        theirs, ours, *both = compare(options.peer, workload, options.seconds)
        ratios.append(both)
        print_row(
            workload.name,
            three_digits(theirs),
            three_digits(ours),
            f"{both[0]:.2f}",
            f"{both[1]:.1f}",
        )
    speed, precision = map(geometric_mean, zip(*ratios, strict=True))
    print_row("geometric mean", "", "", f"{speed:.2f}", f"{precision:.1f}")


if __name__ == "__main__":
    main()
