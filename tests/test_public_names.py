"""What `help` and an editor show of the public names."""

import doctest
import inspect
import subprocess
import sys
import typing

import pytest

import regine
import regine.textbook

NAMES = [(package, name) for package in (regine, regine.textbook) for name in package.__all__]
each_name = pytest.mark.parametrize(("package", "name"), NAMES, ids=[name for _, name in NAMES])


def functions_of(value):
    """A function itself, or a class with the methods and properties that it defines."""
    members = vars(value).values() if inspect.isclass(value) else ()
    inner = (getattr(m, part, m) for m in members for part in ("fget", "func", "__func__"))
    ours = (f for f in inner if inspect.isfunction(f) and f.__module__.startswith("regine"))
    return [value, *ours]


@each_name
def test_type_hints_resolve(package, name):
    # The classroom's two classes name each other, so one of them cannot import the other.
    classroom = vars(package) if package is regine.textbook else None
    for function in functions_of(getattr(package, name)):
        hints = typing.get_type_hints(function, localns=classroom)
        assert hints.keys() >= inspect.get_annotations(function).keys()


@each_name
def test_the_docstring_has_an_example_that_runs(package, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value = getattr(package, name)
    assert ">>>" in value.__doc__
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for examples in doctest.DocTestFinder().find(value):
        assert not runner.run(examples).failed


def test_names_that_load_on_first_use():
    code = "import regine, sys; sys.exit('regine.reading' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert set(regine.__all__) <= set(dir(regine))
    assert not hasattr(regine, "absent")
