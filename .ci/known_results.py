"""Compare the kernels' results with published counts: known_results.py [METHOD]..."""

import platform
import sys

import known
import regine
from regine.counting.jobs import METHODS


def compare(label: str, found: int, expected: int) -> None:
    print(f"{platform.machine()} {label}: {found}", flush=True)
    if found != expected:
        sys.exit(f"wrong: it should be {expected}")


for method in sys.argv[1:] or METHODS:
    for n in (14, 13, 12):  # The smaller sizes use kernels only once those are cached.
        compare(f"count {n} by {method}", regine.count(n, method=method), known.SOLUTIONS[n])
compare("classes of 13", regine.count(13, unique=True), known.CLASSES[13])
compare("listing of 13", sum(map(len, regine.batches(13))), known.SOLUTIONS[13])
