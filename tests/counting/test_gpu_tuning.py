"""How an emulated card is tuned, by a clock that the test controls."""

import json

import pytest

from emulation import emulated, needs_emulator
from support import run, run_patched

pytestmark = [pytest.mark.slow, needs_emulator]

# Every count is now a long one. A launch of lines takes `seconds(warps)` by the tuner's clock.
TIMED = """
import os
from regine.counting.methods.colours.gpu import cuda, tuning
launch, now = cuda.Stream.launch, [0]

def timed_launch(stream, kernel, grid, warps, *rest):
    if kernel is stream.card.make_lines:
        now[0] += seconds(warps)
        os.write(1, b"[%d, %d]\\n" % (warps, grid[0]))
    launch(stream, kernel, grid, warps, *rest)

cuda.Stream.launch, tuning.perf_counter = timed_launch, lambda: now[0]
tuning.LONG_SECONDS, tuning.PIECE_SECONDS, tuning.SAMPLED_UNITS = 0, 0, 3
"""
SMALL_CARD = {"capability": [7, 5], "shared_bytes": 64 * 1024, "most_blocks": 16, "most_warps": 32}
CARDS = {
    "capability 7.5": (SMALL_CARD, 29),
    "consumer": ({"shared_bytes": 99 * 1024, "most_blocks": 16, "most_warps": 48}, 31),
    "A100": ({"shared_bytes": 163 * 1024}, 32),
    "H100": ({}, 32),
}


def count(seconds, *arguments, setup="", **settings):
    code = f"seconds = lambda warps: {seconds}\n{TIMED}\n{setup}"
    env = emulated(**SMALL_CARD | settings)
    result = run_patched(code, "count", *arguments, "--device", "gpu", env=env)
    lines = result.stdout.splitlines()
    launched = [json.loads(line) for line in lines if line.startswith("[")]
    return result, [line for line in lines if not line.startswith("[")], launched


@pytest.mark.parametrize("quickest", [3, 12])
def test_the_quickest_shape_is_named_and_then_counts(quickest):
    result, printed, launched = count(f"1e-6 * (1 + abs(warps - {quickest}))", 11)
    assert printed == ["2680"]
    assert (
        result.stderr
        == f"regine: GPU 0 (Emulated) is quickest with {32 * quickest} threads a block\n"
    )
    assert {warps for warps, _ in launched[-2:]} == {quickest}


def test_a_slower_card_gets_narrower_launches():
    widths = [max(width for _, width in count(seconds, 11)[2][-2:]) for seconds in (1e-6, 1)]
    assert widths[0] > widths[1] == 1


def test_a_forecast_uses_the_same_choice():
    result, printed, launched = count("1e-6 * (1 + abs(warps - 2))", 11, "--forecast")
    assert result.stderr == "regine: GPU 0 (Emulated) is quickest with 64 threads a block\n"
    assert (printed[0], launched[-1][0]) == ("forecast for n = 11, plan colours-1", 2)


def test_a_short_count_does_no_tuning():
    result, printed, _ = count(1, 12, setup="tuning.LONG_SECONDS, tuning.quickest = 3, None")
    assert (printed, result.stderr) == (["14200"], "")


def test_a_count_that_the_first_timing_shows_to_be_short_is_not_tuned_further():
    result, printed, launched = count(
        1e-6, 11, setup="tuning.LONG_SECONDS, tuning.LIKELY_SPEED = 3, 1"
    )
    assert (printed, result.stderr, launched[-1][0]) == (["2680"], "", 1)


def test_boards_that_are_alike_are_timed_once(tmp_path):
    (path := tmp_path / "boards.jsonl").write_text(
        '{"n": 12, "queens": [[0, 1]]}\n{"n": 12, "queens": [[0, 10]]}\n'
    )
    result, printed, _ = count(1e-6, path, setup="tuning.ROUNDS = 1")
    assert (printed, result.stderr.count("is quickest")) == (["806", "806"], 1)


def test_only_a_count_of_more_than_some_seconds_is_long():
    code = """
from regine import Board
from regine.counting.methods.colours.gpu.tuning import long_share
from regine.counting.methods.colours.gpu.cuda import Card
boards = Board(0), Board(22), Board(23), Board(32), Board(4, blocked=[(0, c) for c in range(4)])
print([long_share(board, [Card(0)]) is not None for board in boards])
"""
    assert (
        run("python", "-c", code, env=emulated(processors=132)).stdout
        == "[False, False, True, True, False]\n"
    )


def test_a_shape_that_gives_another_sum_is_an_error_even_if_it_is_slow():
    fault = [0, "= line.cell(numbers[y]);", "= line.cell(numbers[y]) + (blockDim.x == 96);"]
    result, printed, _ = count("warps", 11, miscompile=fault)
    assert (result.returncode, printed) == (4, [])
    assert "GPU 0 (Emulated) gives different sums" in result.stderr


@pytest.mark.parametrize(
    "fault",
    [
        [0, "place + 4 * number", "place + 4 * (number & 1023)"],
        [0, "y < y_count; y += LANES", "y < y_count && y < 64; y += LANES"],
    ],
)
def test_a_fault_that_only_long_lines_show_is_found_before_the_count(fault):
    queens = [(row, 2 * row + 1) for row in range(6)] + [(12 + row, 2 * row) for row in range(6)]
    given = "--queens", " ".join(map(str, queens))
    result = run("regine", "count", 24, *given, "--device", "gpu", env=emulated(miscompile=fault))
    assert (result.returncode, result.stdout) == (4, "")
    assert "disagrees with plain Python at n = 24" in result.stderr


def test_a_tuning_that_is_stopped_is_no_fault_and_is_not_kept():
    code = """
from regine import Board
from regine.counting.methods.colours.gpu import cards, tuning
from regine.counting.plan import Stop
tuning.LONG_SECONDS, tuning.PIECE_SECONDS, stop, ticks = 0, 0, Stop(), iter(range(1000))
tuning.perf_counter = lambda: (tick := next(ticks), tick == 3 and stop.request())[0]
found = cards.cards_for(11)
print(found.tunings(Board(11), stop), len(found.tunings(Board(11), Stop())))
"""
    assert run("python", "-c", code, env=emulated(**SMALL_CARD)).stdout == "None 1\n"


@pytest.mark.parametrize("name", CARDS)
def test_every_candidate_fits_the_card_and_one_fills_it(name):
    settings, largest = CARDS[name]
    code = """
import json
from regine.counting.methods.colours.gpu import cuda, tuning
card = cuda.Card(0)
print(json.dumps([tuning.candidates(card, n) for n in range(20, 33)]))
"""
    found = json.loads(run("python", "-c", code, env=emulated(**settings)).stdout)
    for n, shapes in enumerate(found, 20):
        room = settings.get("shared_bytes", 227 * 1024) - 528 - 4 * (2 ** (n // 2 - 1) + 1)
        most = min(room // 5120, 32)  # The warps of the largest block that fits.
        assert bool(shapes) == (n <= largest)
        assert len(shapes) <= 6
        assert all(1 <= warps <= most for warps in shapes)
        assert not shapes or shapes[-1] > most / 2
    assert {"consumer": found[6][-1] == 16, "A100": found[4][-1] == 30}.get(name, True)
