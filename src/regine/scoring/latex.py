"""LaTeX's spacing, fonts and matrices, as the plain text that they show."""

import re

_TABLE = re.compile(
    r"\\begin{(?:[a-z]{0,5}matrix|array|tabular)} ?(?:{(?:[^{}]|{[^{}]*})*})?"
    r"((?:(?!\\begin).)*?)\\end{[a-z]*}",
    re.DOTALL,
)
_FONT = re.compile(r"\\(?:text[a-z]{0,6}|math[a-z]{2,4}|mbox|boldsymbol) *{([^{}]*)}")
_SPACING = re.compile(
    r"""\\(?:q?quad|enspace|hline|left|right|displaystyle)(?![a-z])
      | \\(?:hspace\*?|phantom|begin|end){[^{}]*} | \\[,;:!\ ()\[\]] | [$~&]""",
    re.VERBOSE,
)
_SIGNS = {"\\\\": "\n", "\\{": "{", "\\}": "}", "\\_": "_", "\\cdot": ".", "\\square": "."}
_SIGNS |= {"\\box ": ". ", "\\box|": ".|", "\\circ": "."}
DEEPEST_FONT = 3


def without_latex(text: str) -> str:
    if "\\" not in text and "$" not in text:
        return text
    text = _TABLE.sub(_as_rows, text)
    for _ in range(DEEPEST_FONT):
        text = _FONT.sub(r"\1", text)
    for sign, shown in _SIGNS.items():
        text = text.replace(sign, shown)
    return _SPACING.sub(" ", text)


def _as_rows(table: re.Match[str]) -> str:
    """Bars keep an empty cell in its place."""
    rows = (" ".join(row.replace("\\hline", " ").split()) for row in table[1].split("\\\\"))
    lines = (f"|{row.replace('&', '|')}|" if "&" in row else row for row in rows if row)
    return "\n".join(["", *lines, ""])
