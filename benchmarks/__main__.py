"""python -m benchmarks [SECTION]...: time regine beside the baselines, and print ratios."""

import click

from benchmarks import (
    counting,
    gpu,
    grading,
    growth,
    listing,
    long_counts,
    partial_sums,
    reading,
    releases,
    solving,
    teaching,
)


def _page() -> None:
    from benchmarks import page

    page.main()


SECTIONS = {
    "unique": [counting.classes],
    "threads": [counting.threads],
    "methods": [counting.methods, partial_sums.partial_sums],
    "list": [listing.against_c, listing.other_sizes],
    "questions": [listing.questions],
    "blocked": [listing.impossible, listing.planted],
    "teaching": [
        teaching.check,
        teaching.puzzles,
        teaching.marking,
        teaching.puzzle_sets,
        teaching.scoring,
        teaching.long_reasoning,
    ],
    "grading": [grading.thirty_programs, grading.large_output],
    "reading": [reading.growth],
    "release": [releases.against_a_release],
    "release-units": [releases.sampled_units],
    "start-up": [counting.start_up],
    "growth": [growth.growth],
    "gpu": [gpu.gpu],
    "gpu-host": [gpu.feeding],
    "checkpoint": [
        long_counts.checkpoint,
        long_counts.million_units,
        long_counts.hundred_shards,
        long_counts.stopping,
    ],
    "forecast": [long_counts.forecasts],
    "shards": [long_counts.shards],
    "cluster": [long_counts.cluster],
    "csplib": [solving.blocked_boards, solving.against_cp_sat, solving.excluded_diagonals],
    "boards": [
        solving.random_safe_boards,
        solving.free_rows_frontier,
        solving.whole_process,
        counting.constrained,
    ],
    "page": [_page],
}


def _sizes(text: str) -> range:
    first, _, last = text.partition("..")
    return range(int(first), int(last or first) + 1)


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(["count", *SECTIONS]))
@click.option("--sizes", type=_sizes, default="14..21", metavar="A..B", help="The sizes to count.")
@click.option(
    "--against",
    type=(str, _sizes, str),
    multiple=True,
    metavar="NAME A..B COMMAND",
    help="Another counter to time at these sizes. {n} in COMMAND is the size.",
)
@click.option("--plot", "picture", metavar="FILE", help="Plot the counting times.")
def main(sections: tuple[str, ...], sizes: range, against: tuple, picture: str | None) -> None:
    """Run some sections, or all of them, which takes about an hour on two cores."""
    for section in sections or ["count", *SECTIONS]:
        if section == "count":
            results = counting.counts(sizes, {name: (line, able) for name, able, line in against})
            if picture:
                from benchmarks.plot import plot

                plot(results, picture)
        for benchmark in SECTIONS.get(section, []):
            benchmark()


if __name__ == "__main__":
    main()
