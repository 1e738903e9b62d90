"""Times Potentia beside general.py on CSV models, by processor time, and prints a Markdown table."""

import argparse
import subprocess
import sys
from pathlib import Path

from workloads import measure, print_header, print_row, three_digits


def peer_rate(model, gamma, seconds):
    command = [
        sys.executable,
        Path(__file__).with_name("general.py"),
        model,
        str(gamma),
        str(seconds),
    ]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()[-1])


def our_rate(model, gamma, seconds, samples):
    """The difference between a short run and a long one, which leaves out starting and most compiling."""

    def spent(count):
        return measure(
            "estimate",
            model,
            "--gamma",
            gamma,
            "--samples",
            count,
            "--sampling",
            "iid",
            "--threads",
            1,
            "--tolerance",
            "1e-4",
            "--format",
            "csv",
        )[1]

    short = spent(samples)
    more = round(8 * seconds) * samples
    while (extra := spent(samples + more) - short) < seconds:
        more = round(more * min(8, 1.5 * seconds / max(extra, 1e-3)))
    return more / extra


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--gamma", type=float, default=0.99)
    parser.add_argument(
        "--seconds", type=float, default=3, help="the least difference between our two runs"
    )
    options = parser.parse_args()
    print_header("world", "numba, samples/s", "Potentia, samples/s", "ratio")
    for path in options.models:
        theirs = peer_rate(path, options.gamma, options.seconds / 2)
        ours = our_rate(path, options.gamma, options.seconds, max(64, round(theirs / 2)))
        print_row(path.stem, three_digits(theirs), three_digits(ours), f"{ours / theirs:.1f}")
