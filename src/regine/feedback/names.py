"""The name of a page. It depends only on where its submission lies, seen from the pages' folder."""

import os
import re
from hashlib import sha256
from pathlib import Path

from regine.grading.hand_ins import HandIn

LONGEST_NAME = 180  # In bytes, which leaves room in a path on Windows.


def page_name(hand_in: HandIn, folder: Path) -> str:
    """The digest keeps apart paths that look alike once they are joined, cleaned and shortened."""
    ours, theirs = folder.resolve().parts, (hand_in.key.parent.resolve() / hand_in.key.name).parts
    shared = len(os.path.commonprefix([ours, theirs[:-1]]))  # noqa: RUF071 (these are its parts)
    digest = sha256(os.fsencode("/".join(theirs[shared:]) + f"/{len(ours) - shared}")).hexdigest()
    if hand_in.is_from_moodle:  # Its upload wants the student's number after one underscore.
        [student] = _shortened([str(hand_in.student).replace("_", " ")])
        owner = student if hand_in.id is None else f"{student}_{hand_in.id}"
        return f"{owner}_assignsubmission_file_feedback-{digest[:8]}.html"
    parts = (re.sub(r"[^\w.-]+", "_", part).strip("._-") for part in theirs[shared:])
    return "-".join([*_shortened([*filter(None, parts)]), digest[:8]]) + ".html"


def _shortened(parts: list[str]) -> list[str]:
    """Any part may be the student's name, so the longest ones lose their middles."""
    while len(os.fsencode("-".join(parts))) > LONGEST_NAME:
        place = max(range(len(parts)), key=lambda i: len(parts[i]))
        part = parts[place]
        parts[place : place + 1] = filter(
            None, [part[: len(part) // 2] + part[len(part) // 2 + 1 :]]
        )
    return parts
