"""Verdicts on single boards, and on a program's whole output.

`marker` is the one way from a text to its marks. It has `outputs` tell the program's boards from
its other lines, with `bulk` as a short cut through a long text, and `marks` compare them with the
solutions. No reading depends on whether it makes the boards right.
"""
