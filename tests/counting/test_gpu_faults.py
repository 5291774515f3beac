"""Missing, unsuitable and faulty cards, each in a process of its own."""

import pytest

import regine
from checkpoints import stored_units
from emulation import emulated, needs_emulator
from support import assert_refused, run, run_patched

pytestmark = pytest.mark.slow


def count(*arguments, **settings):
    return run("regine", "count", *arguments, "--device", "gpu", env=emulated(**settings))


def test_without_the_extra_even_the_smallest_board_is_refused():
    hide = "import sys; sys.modules['cupy'] = None"
    assert_refused(run_patched(hide, "count", 4, "--device", "gpu"), "regine[gpu]")


def test_the_cpu_never_imports_cupy():
    code = "import regine, sys; print(regine.count(12, method='colours'), 'cupy' in sys.modules)"
    assert run("python", "-c", code, env=emulated()).stdout == "14200 False\n"


@needs_emulator
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"driver": 0}, "no NVIDIA driver"),
        ({"driver": 12_040}, "driver is too old: it has CUDA 12.4"),
        ({"cards": 0}, "there is no GPU"),
        ({"capability": [7, 0]}, "GPU 0 (Emulated) is too old"),
        ({"has_compiler": False}, "regine[gpu] brings the compiler"),
        ({"free_bytes": 2**24}, "the memory of GPU 0 (Emulated) is full"),
        ({"shared_bytes": 99 * 1024}, "too little shared memory for n = 32"),
    ],
)
def test_an_unsuitable_card_is_refused_before_a_checkpoint_is_made(tmp_path, settings, cause):
    assert_refused(count(32, "--checkpoint", tmp_path / "count.db", **settings), cause)
    assert not (tmp_path / "count.db").exists()


@needs_emulator
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("node.rising - queen", "node.rising"),
        ("second_x && number % 2", "false"),
        ("row.open & ", ""),
        ("y >= lower_ys", "0"),
    ],
)
def test_a_wrong_kernel_on_any_card_fails_the_trial(right, wrong):
    result = count(12, cards=2, miscompile=[1, right, wrong])
    assert (result.returncode, result.stdout) == (4, "")
    assert "GPU 1 (Emulated) disagrees with plain Python" in result.stderr


@needs_emulator
@pytest.mark.parametrize("threads", [None, 1])
def test_every_card_works(threads):
    code = f"""
import cupy, regine
regine.count(0, device="gpu")
cupy.launches.clear()
print(regine.count(12, device="gpu", threads={threads}), sorted(cupy.launches))
"""
    assert run("python", "-c", code, env=emulated(cards=3)).stdout == "14200 [0, 1, 2]\n"


@needs_emulator
def test_a_fault_in_mid_count_keeps_the_checkpoint(tmp_path):
    fault = """
import cupy, regine
regine.count(0, device="gpu")
cupy.SETTINGS["launches_until_fault"] = cupy.launches.total() + 25
"""
    path = tmp_path / "count.db"
    arguments = "count", 12, "--device", "gpu", "--checkpoint", path
    assert_refused(run_patched(fault, *arguments, env=emulated()), "GPU 0 (Emulated) failed")
    assert stored_units(path)
    assert regine.count(12, checkpoint=path) == 14200


@needs_emulator
def test_a_card_that_failed_its_trial_once_is_never_trusted():
    code = """
import regine
from regine.counting.methods.colours.gpu import trial
for is_right in False, True:
    trial.is_right = lambda stream: is_right
    try:
        print(regine.count(12, device="gpu"))
    except regine.KernelError:
        print("refused")
"""
    assert run("python", "-c", code, env=emulated()).stdout == "refused\nrefused\n"
