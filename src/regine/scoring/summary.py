"""What `regine score` prints."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regine.scoring import Score
from regine.scoring.sets import RatedPuzzle
from regine.support.text import printable


class Scored(NamedTuple):
    puzzle: RatedPuzzle
    scores: dict[int | None, Score]  # By the number of the sample.


def json_lines(scored: Sequence[Scored]) -> Iterator[str]:
    has_samples = _has_samples(scored)
    for puzzle, scores in scored:
        for sample, score in scores.items():
            yield json.dumps(
                {
                    "id": puzzle.id,
                    **({"sample": sample} if has_samples else {}),
                    "is_correct": score.is_correct,
                    "verdict": score.verdict,
                    "cause": score.cause,
                    "n": puzzle.board.n,
                    "difficulty": puzzle.difficulty,
                }
            )


def text_lines(scored: Sequence[Scored]) -> Iterator[str]:
    """Each answer that is not right, a table, and the totals."""
    for puzzle, scores in scored:
        for sample, score in scores.items():
            name = puzzle.id if sample is None else f"{puzzle.id}, sample {sample}"
            yield from [] if score else [printable(f"{name}: {score.verdict}: {score.cause}")]
    yield f"{'':14}  answers    right   share"
    for group, results in _groups(scored):
        right, total = sum(results), len(results)
        yield f"{group:14}  {total:7,}  {right:7,}  {_share(right, total):>6}"
    verdicts = Counter(score.verdict for one in scored for score in one.scores.values())
    total, right = verdicts.total(), verdicts.pop("right", 0)
    faults = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(verdicts.items()))
    yield f"{right:,} of {total:,} right ({_share(right, total)})" + (faults and f"; {faults}")
    if _has_samples(scored):
        solved = sum(any(one.scores.values()) for one in scored)
        share = _share(solved, len(scored))
        yield f"{solved:,} of {len(scored):,} puzzles have at least one right answer ({share})"


def _groups(scored: Sequence[Scored]) -> Iterator[tuple[str, list[bool]]]:
    sizes, levels, kinds = (defaultdict[int, list[bool]](list) for _ in range(3))
    for puzzle, scores in scored:
        results = [score.is_correct for score in scores.values()]
        sizes[puzzle.board.n] += results
        levels[puzzle.difficulty] += results
        kinds[not puzzle.is_solvable] += results
    yield from ((f"size {n}", sizes[n]) for n in sorted(sizes))
    yield from ((f"difficulty {level}", levels[level]) for level in sorted(levels))
    yield from (("unsolvable" if kind else "solvable", kinds[kind]) for kind in sorted(kinds))


def _has_samples(scored: Sequence[Scored]) -> bool:
    return any(None not in one.scores for one in scored)


def _share(right: int, total: int) -> str:
    """Rounding must not make 100% of a set with a fault."""
    return f"{min(right / total, 1 if right == total else 0.999):.1%}"
