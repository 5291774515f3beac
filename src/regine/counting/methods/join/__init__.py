"""Counting by joining half boards. docs/algorithms.md has the idea.

`units` chooses which rows the west half takes. Then rows and columns cannot clash. Only the
diagonals that cross the cut can, so a half board is one word, with a bit for each such diagonal
that it takes. A row set's solutions are the pairs of a west and an east word with no bit in common.
A unit is a tile of north row sets by south row sets, so that each list serves many.

`tiles` counts a unit. `corners` lays the board out as four quadrants, and `quadrants` lists the
placements in each, grouped by their columns. Given queens and blocked squares only shorten these
lists.

`halves` makes a half from a north and a south placement with complementary columns and no bit in
common. A list that would exceed 24 million halves is made in parts.

`sieve` takes one side's list as the words and the other's as the queries. About half of each have
any given central diagonal, so a quarter of all pairs clash on it. The sieve picks the best such bit
from a sample, moves the words that have it aside, and gives them only the queries that lack it. It
repeats this until the words fit a block. Where the queries far outnumber the words, it moves
queries aside instead. Longer lists allow more splits, so the time for each solution falls as n
grows.

`block` transposes 512 words into one plane for each diagonal that occurs in both the block and its
queries, usually about 30. For each six of them, a table gives the words that avoid each of the 64
subsets: the method of the Four Russians. A query then costs five or six look-ups, and carry-save
adders count the bits that survive.

`weights` uses all eight symmetries. Mirroring and flipping permute the row sets, so a quarter of
those are enough. Transposing exchanges rows and columns, and halves the work again:

- On an even board, each side has a rank, taken from how its half of the lines is shared between the
  two quadrants. Only solutions whose rows outrank their columns are counted. So a row set needs
  just the groups of columns below its own rank, and both lists get shorter.
- On an odd board, the queens of the middle row and the middle column both go with the west half,
  and only the case where the first is further from the centre is counted. Solutions with a queen on
  the centre square are counted like an even board.
"""
