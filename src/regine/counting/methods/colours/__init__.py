"""Counting by square colour. docs/algorithms.md has the idea.

plain      the whole idea, in plain Python
units      numbered units
layouts    a unit's row sets and column sets, with the weights that symmetry gives them
cpu/       counts a unit on a CPU
gpu/       counts the same unit on a GPU

A *placement* puts queens of one colour on the board, so that none attacks another. A *row set* is
the rows of a solution's black queens, and leaves the other rows to the white ones. A *table* counts
one colour's placements in its rows, with a *cell* for each set of columns. That set is written
(x, y), for its even and its odd columns. Multiply each black cell by the white cell for the other
columns, and add up: that is the number of solutions with this row set. A *unit* is some row sets,
and its subtotal is the sum of their products, each times a weight.

The weights come from symmetry, on a board with no given queen and no blocked square. Where several
sums must be equal, `layouts` asks for one of them, and counts it that many times.

- Flipping and mirroring leave a quarter of the work: on an even board a quarter of the row sets,
  and on an odd one half of the row sets and half of the x.
- Exchanging the rows with the columns halves it again. `units` gives every set of rows or columns a
  number, its *rank*. A cell whose columns rank higher than its rows has the weight 0, one that ties
  has 1, and a lower one 2. The columns' rank is the higher of those of x and y, or on an odd board
  that of x.
- On an even board, move every row of a row set on by one, and bring the last round to the first.
  The queens that were not in the last row have merely moved, to squares of the other colour, so
  their table serves again for that colour. All the row sets that come of such turns are a
  *necklace*. They need little more than half of their tables.
- On an even board, the mirror takes column c to n - 1 - c, and so exchanges even and odd columns.
  Reflecting c to n - c keeps them apart, and pairs each x with a twin, so one of the two will do.
  That takes a queen in column 0 off the board, to column n. So column n is opened too, as another
  way to take column 0, and a cell then holds the sum for both twins. The extra column costs
  something, and about three quarters of the work is left.

Any other board has no such weights. There, a row or a column whose open squares are all of one
colour rules out half of the sets, and those are never visited.
"""
