"""Programs in random styles. Each is a function from its boards to its output."""

from functools import cache

PROMPTS = [
    *["", "", "n = ", "N? ", "> ", "? ", "Enter size ", "Enter N", "Size... ", "Size (1 to 12): "],
    *["Inserisci n (tra 1 e 20): ", "Введите размер ", "8 queens!\nSize [4]: ", "Give n > 3"],
    *["Choose one of 4 5 6 8:\n", "********\n* Queens *\n********\nn: ", "Size [1-20: "],
    "The 8x8 board has 92 solutions.\nTry a size, such as 4, 6, 8 or 10: ",
]
HEADINGS = ["", "", "Solution {k}\n", "#{k}\n", "--- Rješenje {k} ---\n", "Here is one:\n"]
HEADINGS += ["Solution {k} for n = {n}:\n", "Found after {effort} steps\n", "Conflicts: 0\n"]
LABELS = ["", "", "Solution: ", "{k}: ", "Solution {k}: ", "Found "]
OPENINGS = ["", "", "Solving for n = {n}\n", "Found {count} solutions:\n", "{n}x{n} board\n"]
ENDINGS = ["", "Total: {count}\n", "Comparisons: {effort}\n", "Written in 2024\n", "{count}\n"]
ENDINGS += ["Time: 0.0{n}1 s\n", "Total steps: {effort}\n", "Found {count} in {n} ms\n", "Bye\n"]
ENDINGS += ["Partial solutions tried: {effort}\n", "Stats: {effort} nodes, 12 cuts, 7 ms\n"]
TRACES = [None, None, "Trying row {row}, column {column}\n", "place ({row}, {column})\n"]
TRACES += [
    "depth {row}: {placed}\n",
    "trying {placed}\n",
    "Queen placed at row {row} col {column}\n",
]


def _grid(queen, empty, gap=" ", edge=""):
    def write(board):
        rows = (
            gap.join(queen if c == column else empty for c in range(len(board))) for column in board
        )
        return "".join(f"{edge}{row}{edge}\n" for row in rows) + "\n"

    return write


GRIDS = [_grid("Q", "."), _grid("1", "0"), _grid("X", "-"), _grid("Q", ".", ""), _grid("♛", "·")]
GRIDS += [
    _grid(" Q ", "   ", "|", "|"),
    lambda b: "".join(f"{r} {c}\n" for r, c in enumerate(b)) + "\n",
]
LISTS = [
    lambda board: " ".join(map(str, board)) + "\n",
    lambda board: "".join(f"{column + 1}\t" for column in board) + "\n",
    lambda board: f"{list(board)}\n",
    lambda board: f"{list(enumerate(board))}\n",
    lambda board: " ".join(f"{'abcdefgh'[c]}{len(board) - r}" for r, c in enumerate(board)) + "\n",
]


@cache
def _search(n):
    """The safe placements in the order of a search, as far as a hundred of them."""
    found, pending = [], [()]
    while pending and len(found) < 100:
        found.append(placed := pending.pop())
        pending += (
            (*placed, c)
            for c in reversed(range(n))
            if all(c != d and abs(c - d) != len(placed) - r for r, d in enumerate(placed))
        )
    return found[1:]


def random_program(generator):
    choose = generator.choice
    prompt, heading, opening, trace = map(choose, [PROMPTS, HEADINGS, OPENINGS, TRACES])
    label, write = choose([("", choose(GRIDS)), (choose(LABELS), choose(LISTS))])
    label = "" if write is LISTS[-1] and label == "Found " else label  # The reader refuses that.
    ending = "".join(generator.sample(ENDINGS, 2))

    def prints(n, boards):
        facts = {"n": n, "count": len(boards), "effort": 17 + 171 * len(boards) + n**3}
        steps = [
            trace.format(row=len(placed) - 1, column=placed[-1], placed=list(placed))
            for placed in (_search(n) if trace else ())
        ]
        each = len(steps) // (len(boards) + 1)
        parts = [prompt, opening.format(**facts)]
        for k, board in enumerate(boards, 1):
            parts += steps[(k - 1) * each : k * each]
            parts += [(heading + label).format(k=k, n=n, effort=7 * k * k + 20), write(board)]
        return "".join([*parts, *steps[len(boards) * each :], ending.format(**facts)])

    return prints
