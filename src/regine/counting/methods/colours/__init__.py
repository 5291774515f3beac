"""Counting by square colour. docs/algorithms.md has the idea.

plain      the whole idea, in plain Python
units      numbered units
layouts    a unit's row sets and column sets, with the weights that symmetry gives them
cpu/       counts a unit on a CPU
gpu/       counts the same unit on a GPU

On a plain board, `layouts` makes four savings. With x and y for a cell's even and odd columns:

- Flipping and mirroring save 4 times. An even board needs a quarter of the row sets, and an odd one
  half of the row sets and half of the x.
- Transposing saves 2 times. Cells whose x or y outranks the rows are dropped, and those below are
  doubled. An odd board ranks x alone.
- Necklaces save nearly 2 times on an even board. When all the rows move up by one and the last
  comes round to the first, one colour's rows have merely moved, so its table is kept.
- A second column 0 saves up to 4/3 times on an even board. Reflecting column c to n - c pairs up
  the x.

A board with given queens or blocked squares has none of these. Instead, a row or a column whose
open squares are all of one colour rules out half of the sets, and those are never visited.
"""
