"""What every run of a program prints first is its prompt. It may run into the next line."""

from collections.abc import Mapping
from os.path import commonprefix

from regine.checking.shapes import skeleton

LONGEST_LINE = 300


def prompts_of(outputs: Mapping[int, str]) -> dict[int, str]:
    """Both go by size, and the outputs are plain text. A prompt may end with the size."""
    if len({*outputs.values()}) < 2:
        return {}
    common = commonprefix([*outputs.values()])  # noqa: RUF071 (these are no paths)
    if all(text.startswith(f"{common}{n}\n") for n, text in outputs.items()):
        return {n: f"{common}{n}" if common.rpartition("\n")[2] else common for n in outputs}
    start = common.rfind("\n") + 1
    line, *below = outputs[max(outputs)][start:].split("\n")
    return dict.fromkeys(outputs, common[: start + _end_within(line, len(common) - start, below)])


def _end_within(line: str, common: int, below: list[str]) -> int:
    """The runs may also share the start of their results, such as `Found` or a bracket.

    So the prompt ends where the rest of its line is like the lines below, if there is such a place.
    """
    shapes = {_shape(other) for other in below} | {""}
    for end in range(common, max(common - LONGEST_LINE, -1), -1) if len(line) < 10_000 else ():
        if _shape(line[end:]) in shapes:
            return end
    end = len(line[:common].rstrip("[({'\" "))
    while end and line[end - 1 : end + 1].isalpha():  # Not within a word.
        end -= 1
    return end


def _shape(line: str) -> str:
    """It is the same for all the rows of a grid."""
    return "".join(sorted(skeleton(line)))
