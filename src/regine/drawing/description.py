"""A picture in words, for readers who cannot see it."""

from collections.abc import Sequence

from regine.drawing.arguments import Labels
from regine.drawing.diagrams import Diagram
from regine.drawing.labels import square_label
from regine.rules.attacks import Square

MOST_NAMED = 64


def headline(diagrams: Sequence[Diagram]) -> str:
    if len(diagrams) > 1:
        return f"{len(diagrams):,} boards of queens"
    n, queens = diagrams[0].n, len(diagrams[0].queens)
    return f"{queens:,} queen{'' if queens == 1 else 's'} on a board of {n:,} by {n:,} squares"


def in_full(diagrams: Sequence[Diagram], labels: Labels) -> str:
    lines = [_board(diagram, labels) for diagram in diagrams]
    if len(lines) > 1:
        lines = [f"Board {number}: {line}" for number, line in enumerate(lines, 1)]
    if labels != "chess":
        lines.append(f"Squares are (row, column), counted from {labels} at the top left.")
    return "\n".join(lines)


def _board(diagram: Diagram, labels: Labels) -> str:
    def name(square: Square) -> str:
        return square_label(square, diagram.n, labels)

    sentences = [f"{headline([diagram])}."]
    if diagram.remark:
        sentences.append(f"{diagram.remark.capitalize()}.")
    groups = {
        "Queens": diagram.queens,
        "Given": diagram.given,
        "Blocked": diagram.blocked,
        "Queens on blocked squares": diagram.on_blocked,
    }
    for kind, squares in groups.items():
        if squares:
            sentences.append(_listing(kind, list(map(name, squares[:MOST_NAMED])), len(squares)))
    if attacks := diagram.attacks:
        lines = [f"{name(first)} to {name(last)}" for first, last in attacks[:MOST_NAMED]]
        total = len(attacks) + diagram.attacks_left_out
        sentences.append(_listing("Lines of attack", lines, total))
    else:
        sentences.append("No queen attacks another.")
    return " ".join(sentences)


def _listing(kind: str, names: list[str], total: int) -> str:
    rest = f" and {total - len(names):,} more" if total > len(names) else ""
    return f"{kind}: {', '.join(names)}{rest}."
