"""The shipped kernel source, compared with the CPU: on a card if there is one, or emulated."""

import json
import random
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import known
import regine
from checkpoints import miscount, sql
from emulation import FOLDER, HAS_CARD, needs_emulator
from regine import Board
from regine.counting.methods.colours.cpu import bands, tables
from regine.counting.methods.colours.layouts import RowSets, layout_of
from regine.counting.methods.colours.units import ColoursPlan
from regine.counting.plan import Stop
from support import assert_refused, subtotals

pytestmark = [pytest.mark.slow] if HAS_CARD else [pytest.mark.slow, needs_emulator]
GPU = "regine.counting.methods.colours.gpu"


@pytest.fixture(autouse=True)
def launches(monkeypatch):
    """The launches of this test."""
    if not HAS_CARD:
        monkeypatch.syspath_prepend(FOLDER)
    import_module(f"{GPU}.cards").cards_for(0)
    streams, made = import_module(f"{GPU}.cuda").Stream, []
    launch = streams.launch
    monkeypatch.setattr(streams, "launch", lambda *call: made.append(launch(*call)))
    return made


@pytest.fixture
def stream():
    idle = import_module(f"{GPU}.cards").cards_for(0).idle_streams
    borrowed = idle.get()
    with borrowed.current():
        yield borrowed
    idle.put(borrowed)


@pytest.mark.parametrize("n", range(22 if HAS_CARD else 15))
def test_counts_equal_the_published_ones(n, launches):
    assert regine.count(n, device="gpu") == known.SOLUTIONS[n]
    assert bool(launches) == (n >= 11)


@pytest.mark.parametrize("n", [12, 15, 21, 24])
def test_each_unit_of_a_constrained_board_equals_the_cpus(n, launches):
    generator, solution = random.Random(n), regine.solve(n, seed=n)
    queens = generator.sample(list(enumerate(solution)), n - 12)
    others = [(r, c) for r in range(n) for c in range(n) if solution[r] != c]
    board = Board(n, queens, generator.sample(others, generator.randrange(2 * n)))
    assert subtotals("colours-1", board, "gpu") == subtotals("colours-1", board)
    assert launches


def test_boards_without_a_free_row_or_with_attacks():
    full = Board(12, list(enumerate(regine.solve(12))))
    assert regine.count(full, device="gpu") == 1
    assert regine.count(Board(12, [(0, 0), (5, 5)]), device="gpu") == 0
    assert regine.count(Board(12, blocked=[(r, 3) for r in range(12)]), device="gpu") == 0


def test_classes_and_progress():
    calls = []
    found = regine.count(12, unique=True, device="gpu", progress=lambda *call: calls.append(call))
    assert (found, calls[-1]) == (known.CLASSES[12], (len(ColoursPlan(Board(12))),) * 2)


@pytest.mark.parametrize(("first", "second"), [("cpu", "gpu"), ("gpu", "cpu")])
def test_checkpoints_shards_and_audits_move_between_devices(cli, tmp_path, first, second):
    def count(device, name, *flags):
        options = "--method", "colours", "--device", device, "--checkpoint", tmp_path / name
        return cli("count", 12, *options, *flags)

    count(first, "a", "--shard", "1/3")
    count(second, "b", "--shard", "2/3")
    assert cli("merge", tmp_path / "a", "-o", tmp_path / "b").returncode == 0
    assert count(second, "b").stdout == "14200\n"
    assert count(first, "b", "--audit", 1000).stdout == "14200\n"
    miscount(tmp_path / "b", 6)
    assert "unit 6 of colours-1 is 892" in count(second, "b", "--audit", 1000).stderr


def test_a_gpu_refuses_other_methods_and_larger_boards(cli, tmp_path):
    assert_refused(cli("count", 12, "--device", "gpu", "--method", "join"), "leave the method out")
    assert_refused(cli("count", 33, "--queens", "a1", "--device", "gpu"), "on a GPU is 32")
    regine.count(14, checkpoint=tmp_path / "join.db")
    before = sql(tmp_path / "join.db", "SELECT * FROM subtotals")
    for flags in ([], ["--forecast"], ["--audit", 1]):
        result = cli("count", 14, "--device", "gpu", "--checkpoint", tmp_path / "join.db", *flags)
        assert_refused(result, "resume it on the CPU")
    assert sql(tmp_path / "join.db", "SELECT * FROM subtotals") == before
    with pytest.raises(regine.InputError, match="must be cpu or gpu, not 'cuda'"):
        regine.count(8, device="cuda")


def test_a_forecast_is_in_the_cards_time(cli):
    text = cli("count", 11, "--device", "gpu", "--forecast").stdout
    assert "GPU-" in text
    assert "on GPU 0 (" in text
    fields = json.loads(cli("count", 11, "--device", "gpu", "--forecast", "--json").stdout)
    assert fields["gpu_seconds"] > 0


@pytest.mark.parametrize("n", range(26, 33))
def test_sampled_cells_of_large_boards_equal_the_cpus(stream, n):
    """The larger the board, the more of its squares are closed, which keeps the trees small."""
    lines = import_module(f"{GPU}.lines")
    if not (shapes := import_module(f"{GPU}.tuning").candidates(stream.card, n)):
        pytest.skip("this card has too little shared memory")
    generator, plan = random.Random(n), ColoursPlan(Board(n))
    units = (plan[generator.randrange(len(plan) // 4, len(plan) // 2)] for _ in range(1000))
    layout = layout_of(Board(n), next(unit for unit in units if unit[0]))
    closed = [sum(1 << c for c in generator.sample(range(n), n - 22)) for _ in range(n)]
    x = generator.randrange(len(layout.xs.ranks))
    layout = layout.band(x, x + 1)._replace(
        row_sets=RowSets(*(field[:1] for field in layout.row_sets)),
        open_squares=layout.open_squares & ~np.array(closed),
    )
    bands.prepare_kernels()
    for colour in bands.colours_of(layout, n):
        expected = tables.make_tables(layout, colour, np.zeros(1, np.int64))[0, 0, :, 0]
        on_card = lines.colours_of(layout)[colour.number]
        for warps in shapes if HAS_CARD else [generator.choice(shapes)]:
            assert lines.whole_lines(stream, on_card, warps).tolist() == expected.tolist()
        assert expected.any()


def test_the_largest_cells_give_exact_sums_and_larger_ones_are_refused(stream, monkeypatch):
    lines, gpu_bands = import_module(f"{GPU}.lines"), import_module(f"{GPU}.bands")
    layout = layout_of(Board(32, [(0, 0)]), ColoursPlan(Board(32, [(0, 0)]))[2_000_000])
    layout = layout.band(0, 400)._replace(
        row_sets=RowSets(*(field[:1] for field in layout.row_sets))._replace(ranks=np.ones(1, int))
    )
    layout.xs.weights[:] = 2  # With the rows' higher rank, each product now has the most weight.
    products = len(layout.xs.ranks) * len(layout.ys.ranks)

    def count_with(cell):
        monkeypatch.setattr(lines.Colour, "make_lines", lambda *_: stream.cells.fill(cell))
        return gpu_bands.count_layout(stream, layout, Stop(), gpu_bands.Tuning(warps=1))

    largest = gpu_bands.CELL_LIMIT - 1
    assert count_with(largest) == 4 * products * largest**2 > 2**64
    with pytest.raises(regine.KernelError, match="too large"):
        count_with(largest + 1)


def test_a_stopped_unit_launches_nothing(launches):
    stop, board = Stop(), Board(29)
    stop.request()
    import_module(f"{GPU}.cards").count_unit(board, ColoursPlan(board)[5], stop)
    assert not launches


def test_the_package_ships_one_kernel_source():
    assert [path.name for path in Path(regine.__file__).parent.rglob("*.cu")] == ["colours.cu"]


@pytest.mark.parametrize("architecture", [75, 80, 86, 89, 90, 100, 120])
def test_nvrtc_compiles_it(architecture):
    nvrtc, cuda = pytest.importorskip("cuda.bindings.nvrtc"), import_module(f"{GPU}.cuda")
    _, program = nvrtc.nvrtcCreateProgram(cuda.SOURCE.encode(), b"colours.cu", 0, [], [])
    options = [option.encode() for option in (*cuda.OPTIONS, f"-arch=sm_{architecture}")]
    (status,) = nvrtc.nvrtcCompileProgram(program, len(options), options)
    log = bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1])
    nvrtc.nvrtcGetProgramLog(program, log)
    assert (status, log.strip(b" \0")) == (nvrtc.nvrtcResult.NVRTC_SUCCESS, b"")
    assert nvrtc.nvrtcGetCUBINSize(program)[1] > 0


def test_the_least_memory_holds_the_unit_with_the_most_cells(stream, monkeypatch):
    monkeypatch.setattr(stream, "launch", lambda *_: None)
    cards = import_module(f"{GPU}.cards")
    monkeypatch.setattr(stream, "cells", stream.cells[: cards.FEWEST_CELLS])
    given = [(2, 28), (3, 24), (4, 6), (7, 22), (9, 12), (11, 2), (12, 10), (14, 14), (17, 26)]
    layout = layout_of(Board(32, given), ColoursPlan(Board(32, given))[522])
    assert (len(layout.row_sets.ranks), len(layout.ys.ranks)) == (256, 12870)
    assert cards.count_layout(stream, layout, Stop(), cards.Tuning(warps=1)) == 0
