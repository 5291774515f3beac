"""Counting, as whole processes, beside other programs."""

import json
import re
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from shlex import quote

from benchmarks.measure import (
    REGINE,
    Run,
    can_compile,
    compiled_baseline,
    print_table,
    require,
    run,
    side_by_side,
)
from regine.counting import published
from regine.support.arguments import as_thread_count

Peer = tuple[str, range]  # A command with {n} in it, and the sizes to run it at.


def counts(sizes: Iterable[int], others: dict[str, Peer]) -> dict[str, dict[int, Run]]:
    """`regine count N` beside the baselines and any other programs. Every count is checked."""
    with ExitStack() as built:
        programs = {
            "regine": (f"{REGINE} count {{n}}", range(33)),
            "--method join": (f"{REGINE} count {{n}} --method join", range(19, 22)),
        }
        if can_compile("colours"):
            colours = built.enter_context(compiled_baseline("colours", "-fopenmp"))
            programs["colours.c"] = f"{colours} {{n}} {as_thread_count(None)}", range(4, 30)
        if can_compile("backtrack"):
            backtrack = built.enter_context(compiled_baseline("backtrack"))
            programs["backtrack.c"] = f"{backtrack} count {{n}}", range(1, 17)
        programs |= others
        compile_kernels()
        results: dict[str, dict[int, Run]] = {name: {} for name in programs}
        for n in sizes:
            commands = {
                name: line.replace("{n}", str(n))
                for name, (line, able) in programs.items()
                if n in able
            }
            for name, result in zip(commands, side_by_side(list(commands.values())), strict=True):
                require(
                    str(published.SOLUTIONS[n]) in re.findall(r"\d+", result.output),
                    f"{name} at {n}",
                )
                results[name][n] = result
    ours, *theirs = results.values()
    rows = [(n, mine, *(_beside(peer.get(n), mine) for peer in theirs)) for n, mine in ours.items()]
    print_table(("count", *results), rows)
    return results


def compile_kernels() -> None:
    run(f"{REGINE} count 14 --unique && {REGINE} count 14 --method colours")


def methods() -> None:
    """Both methods against the published counts, at the sizes where `counts` runs only one."""
    for method in ("colours", "join"):
        found = run(f"{REGINE} count 4..18 --method {method}").output.split()[1::2]
        require(found == [str(published.SOLUTIONS[n]) for n in range(4, 19)], method)
    print("n = 4..18 agree with the OEIS by both methods\n", flush=True)


def _beside(theirs: Run | None, ours: Run) -> str:
    return f"{theirs.seconds:.2f} s, {theirs.seconds / ours.seconds:.2f}x" if theirs else "-"


def classes() -> None:
    """What --unique adds, with both counts checked up to n = 20."""
    compile_kernels()
    for line in run(f"{REGINE} count 0..20 --unique --json").output.splitlines():
        result = json.loads(line)
        n = result["n"]
        require(result["solutions"] == published.SOLUTIONS[n], f"solutions at {n}")
        require(result["count"] == published.CLASSES[n], f"classes at {n}")
    plain, unique = side_by_side([f"{REGINE} count 19", f"{REGINE} count 19 --unique"])
    print_table(
        ("n = 0..20 agree with the OEIS", "count 19", "--unique"),
        [("", plain, _beside(unique, plain))],
    )


def threads() -> None:
    """Two threads against one, beside what the machine gives to two separate processes."""
    one, two = (f"{REGINE} count 20 --threads {count}" for count in (1, 2))
    compile_kernels()
    alone, shared, apart = side_by_side([one, two, f"{one} & {one}; wait"])
    gains = f"{alone.seconds / shared.seconds:.2f}x", f"{2 * alone.seconds / apart.seconds:.2f}x"
    print_table(
        ("count 20", "one thread", "two threads", "two processes", "target"),
        [("", alone, *gains, "1.8x")],
    )


def constrained() -> None:
    run(f"{REGINE} count 14 --queens a1")
    plain, given = side_by_side([f"{REGINE} count 18", f"{REGINE} count 18 --queens a1"])
    print_table(("count 18", "--queens a1", "target"), [(plain, _beside(given, plain), "under 2x")])


def start_up() -> None:
    names = ["list 8", "count 8"]
    results = side_by_side([f"{REGINE} {name}" for name in names], repeats=7)
    rows = [(name, result, "0.25 s") for name, result in zip(names, results, strict=True)]
    for name, target in (
        ("count 12", "-"),
        ("count 13", "-"),
        ("count 14", "20 s"),
        ("count 14 --method colours", "20 s"),
    ):
        with tempfile.TemporaryDirectory() as cache:
            first = run(f"NUMBA_CACHE_DIR={quote(cache)} {REGINE} {name}")
        rows.append((f"{name}, nothing cached", first, target))
    print_table(("start-up", "regine", "target"), rows)
