"""Print the seconds that numpy takes to load a tperf file's records and unwrap their timestamps.

usage: numpy-baseline.py FILE COLUMNS, where COLUMNS has a T for each column of timestamps.
"""

import sys
import time

import numpy as np


def find_records(path: str) -> tuple[int, int]:
    """The lines before the records, and the values in them."""
    with open(path, encoding="ascii") as file:
        for number, line in enumerate(file, 1):
            if line.startswith("@@@end header@@@"):
                return number + 1, int(next(file)) - 1
    raise ValueError(f"{path} has no tperf header")


def main() -> None:
    path, columns = sys.argv[1:]
    skipped, n_values = find_records(path)
    timestamps = [index for index, kind in enumerate(columns) if kind == "T"]

    start = time.perf_counter()
    values = np.loadtxt(path, dtype=np.int64, skiprows=skipped, max_rows=n_values)
    ticks = values.reshape(-1, len(columns))[:, timestamps].ravel()
    np.cumsum(np.diff(ticks) & 0xFFFFFFFF)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
