"""A program for each verdict: its text, the options, and what its page must say just once."""

from grading.programs import ONE_DIAGONAL, PYTHON

FROM_1 = PYTHON.replace("*columns", "*(c + 1 for c in columns)")
AS_GRIDS = PYTHON.replace(
    "print(*columns)",
    "print(f'Board {total}', *('. ' * c + 'Q' + ' .' * (n - c - 1) for c in columns), sep='\\n')",
)

CASES = {
    "right": (PYTHON, {}, "Right for 3 of 3 sizes."),
    "diagonal": (
        ONE_DIAGONAL,
        {},
        "Size 4: two queens attack",
        "row + column is the same",
        "Line 2 of",
        "for sizes 3, 5",
    ),
    "grids": (AS_GRIDS.replace("len(rising) == ", ""), {}, "Lines 7 to 10 of"),
    "missing": (
        FROM_1.replace("        print", "        if total != 2: print"),
        {},
        "[svg]",
        "(1, 3), (2, 1), (3, 4), (4, 2)",
        "counted from 1",
    ),
    "repeated": (
        PYTHON.replace("print(*columns)", "print(*columns); print(*columns)"),
        {},
        "[svg]",
        "the same as board 1",
    ),
    "broken": (PYTHON + "print(*range(n - 1), 9)", {}, "9 is off the 4x4 board"),
    "last": (PYTHON + "print(*range(n))", {"expect": "one"}, "The last board is not a solution"),
    "count": (
        PYTHON.replace(", total)", ", 2 * total)"),
        {"expect": "count"},
        "It printed 4, but n = 4 has 2",
    ),
    "total": (PYTHON.replace(", total)", ", 0)"), {}, "It printed 0 after 2 boards"),
    "serials": (PYTHON.replace("*columns", "'#1:', *columns"), {}, "1, 1 do not count up"),
    "ignores n": (PYTHON.replace('int(input("Enter n: "))', "4"), {}, "as if n were 4"),
    "nothing": ("", {}, "Check that your search is really called"),
    "unreadable": (PYTHON.replace("*columns", "*(1 << c for c in columns)"), {}, "Line 1 of"),
    "syntax": (PYTHON + "print(", {}, "was never closed"),
    "crash": (
        "import sys\n[print('\\x1b[31mnoise', file=sys.stderr) for _ in range(50)]\n1 / 0",
        {},
        "lines left out]",
        'File "mine.py"',
    ),
    "time": ("while True: pass", {"timeout": 0.2, "sizes": [4]}, "Look for a loop that never ends"),
    "output": ("while True: print('again' * 100)", {"sizes": [4]}, "lines left out]"),
}
