"""Pickles name the modules of their classes, so those paths must outlive any move."""

import pickle

import regine
from support import ROOT


def test_pickles_of_the_first_release_load():
    board, small, large, conflict = pickle.loads((ROOT / "tests/pickles/0.1.0.pickle").read_bytes())
    assert board == regine.Board(8, [(0, 0), (5, 5)], [(1, 2)])
    assert (small, large) == (regine.Solution([1, 3, 0, 2]), regine.solve(300))
    assert type(conflict) is regine.Conflict
    assert board.conflicts() == [conflict]
