"""Counting by square colour. docs/algorithms.md has the idea.

plain      the whole idea, in plain Python
units      numbered units
layouts    a unit's row sets and column sets, with the weights that symmetry gives them
cpu/       counts a unit on a CPU
gpu/       counts the same unit on a GPU

A *placement* puts queens of one colour on the board, so that none attacks another. A *row set* is
the rows of a solution's black queens, and leaves the other rows to the white ones. A *table* counts
one colour's placements in its rows, with a *cell* for each set of columns. That set is written
(x, y), for its even and its odd columns. A row set's solutions are the sum, over all cells, of the
black table's cell times the white table's cell for the other columns.

On a plain board, symmetry gives many of those products the same sum, so `layouts` computes one of
them and weights it.

- Flipping and mirroring leave a quarter of the work: on an even board a quarter of the row sets,
  and on an odd one half of the row sets and half of the x.
- Transposing exchanges rows and columns, and leaves half. Sets of lines are put in an order, their
  *rank*. A cell that ranks above its row set is dropped, and one that ranks below counts twice. An
  odd board ranks x alone.
- On an even board, move a row set up by one row, and bring the last row round to the first. The
  colour that lacks the last row has merely moved, so its table serves again. All the row sets that
  come of such turns are a *necklace*. They need little more than half of their tables.
- On an even board, the reflection of column c to n - c pairs up the x, so one of each pair will do.
  It takes column 0 off the board, to column n. So a queen may stand there too, and then counts as
  taking column 0. That extra column costs something, and about three quarters of the work is left.

A board with given queens or blocked squares has none of these. Instead, a row or a column whose
open squares are all of one colour rules out half of the sets, and those are never visited.
"""
