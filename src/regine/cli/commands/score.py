"""regine score: judge free-text answers to a set of puzzles."""

import click

from regine.cli.console import ANSWER_IS_NO, DONE, report
from regine.cli.reading import bytes_of, naming
from regine.errors import InputError


@click.command("score")
@click.argument("puzzles_file", metavar="PUZZLES")
@click.argument("answers_file", metavar="ANSWERS")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each answer.")
def command(puzzles_file: str, answers_file: str, as_json: bool) -> int:
    """Score answers to a set of puzzles.

    PUZZLES is what `regine puzzle --format json` writes. ANSWERS is JSON or a CSV, with id, answer
    and perhaps sample. Reasoning in <think> is never judged. The last <answer>, \\boxed or
    "Answer:" decides, or else the last board; "impossible" is right for an unsolvable puzzle. The
    exit status is 1 unless every answer is right.

    \b
    Examples:
      regine puzzle 8 --limit 100 --format json --prompt -o set.jsonl
      regine score set.jsonl answers.csv
    """
    from regine.scoring import score, sets, summary

    if puzzles_file == answers_file == "-":
        raise InputError("the puzzles and the answers cannot both come from standard input")
    puzzle_data, answer_data = bytes_of(puzzles_file), bytes_of(answers_file)
    with naming(puzzles_file):
        puzzles = sets.read_puzzles(puzzle_data)
    with naming(answers_file):
        answers = sets.read_answers(answer_data, puzzles)
    scored = []
    for name, puzzle in puzzles.items():
        samples = sorted(answers.get(name, {None: None}).items())
        scored.append(summary.Scored(puzzle, {k: score(text, puzzle.board) for k, text in samples}))
    lines = summary.json_lines(scored) if as_json else summary.text_lines(scored)
    report(f"{line}\n" for line in lines)
    return DONE if all(all(one.scores.values()) for one in scored) else ANSWER_IS_NO
