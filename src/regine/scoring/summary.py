"""What `regine score` prints."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from regine.scoring import Score
from regine.scoring.sets import RatedPuzzle
from regine.support.text import printable

Scored: TypeAlias = Sequence[tuple[RatedPuzzle, Score]]


def json_lines(scored: Scored) -> Iterator[str]:
    for puzzle, score in scored:
        yield json.dumps(
            {
                "id": puzzle.id,
                "is_correct": score.is_correct,
                "verdict": score.verdict,
                "cause": score.cause,
                "n": puzzle.board.n,
                "difficulty": puzzle.difficulty,
            }
        )


def text_lines(scored: Scored) -> Iterator[str]:
    """Each answer that is not right, the share for each size and difficulty, and the total."""
    groups = defaultdict(list)
    for puzzle, score in scored:
        groups[puzzle.board.n, puzzle.difficulty].append(score.is_correct)
        if not score:
            yield printable(f"{puzzle.id}: {score.verdict}: {score.cause}")
    yield "size  difficulty  puzzles    right   share"
    for (n, difficulty), results in sorted(groups.items()):
        right, total = sum(results), len(results)
        yield f"{n:4}  {difficulty:10}  {total:7,}  {right:7,}  {_share(right, total):>6}"
    verdicts = Counter(score.verdict for _, score in scored)
    right, total = verdicts.pop("right", 0), len(scored)
    faults = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(verdicts.items()))
    yield f"{right:,} of {total:,} right ({_share(right, total)})" + (faults and f"; {faults}")


def _share(right: int, total: int) -> str:
    """Rounding must not make 100% of a set with a fault."""
    return f"{min(right / total, 1 if right == total else 0.999):.1%}"
