"""Fits the numbers of the rankers, or of the evidence gate, and writes them beside their plugins.

    python benchmarks/fit.py rankers DATA SCRATCH
    python benchmarks/fit.py gate DATA SCRATCH

Run them in this order, since the gate judges the rankers' first captures. DATA is the folder that
docs/benchmarks.md describes, of which only half 1 is read. The rest of the data is the
model-labelled messages beside this script, and the libraries that libraries.py has put into
SCRATCH. All indexes and vectors are kept there, and embedding takes some minutes the first time.
"""

import argparse
from pathlib import Path

import fit_gate
import fit_rankers
from fit_data import Data


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["rankers", "gate"])
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    args = parser.parse_args()
    {"rankers": fit_rankers, "gate": fit_gate}[args.part].fit(Data(args.data, args.scratch))


if __name__ == "__main__":
    main()
