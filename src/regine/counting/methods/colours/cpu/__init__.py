"""The colour split on a CPU. The package above says what x, y, a table and a cell are.

On one colour, the even columns meet only every other row, and the odd columns meet the rest. So a
placement has two *sides*, which can clash only on a diagonal. The kernels list all the even sides,
backtrack through the odd ones, and count the pairs that *fit*, which means that they do not clash.

band     A run of up to 256 of a unit's x, whose cells are filled together.
lane     One x of a band, as a number from 0. (`LANES` is something else: the 8 words of a vector.)
tile     32 neighbouring lanes. One vector adds to their cells for one y.
list     All the even sides, for one set of rows and each x of the band.
member   One side in a list: a word with a bit for each diagonal that it takes.
group    Members that lie together. They are those of one lane, or of a *span* of several lanes.
stem     The rows of the odd side, except the last four. A *tree* backtracks through them.
level    What is left of the list and the endings, once so many rows of the stem have a queen.
marks    For one queen that may come next, a bit for each member of a level that goes on with her.
leaf     A node of the tree at which the whole stem has its queens.
ending   A placement in the last four rows. With a leaf's queens, it makes an odd side and its y.
plane    For one square, a bit for each of some members, which is set if it does not attack there.
layer    The planes of all the squares, for 256 members. Kernels take two, a *pair*, where they can.
tally    To add 1 to the cell (x, y) for each member that fits an ending.

`bands` counts a unit, and `tables` runs these kernels in one thread's memory:

1. `schedule` orders the tables, so that neighbours can share a list, or a whole tree.
2. `lists` makes a list, and `endings` the endings.
3. `tree` backtracks through the stem. At each queen, `sifting` copies the members that still fit,
   which are a third or less, to the next level. The endings are sifted too.
4. At a leaf, `planes` turns the members into layers. Three ANDs then try an ending on 256 members.
5. `dense` tallies where many of them fit, which is when the colour has few of the queens. `sparse`
   tallies where few fit, as in a *crowded* colour, which has most of the queens.
6. `products` multiplies the two colours' tables. Cells have 16 bits and stop at FULL_CELL, 65,535.
   If any gets there, as a few do at n = 32, the band is made again in parts, by the column of each
   member's first queen, and the parts are added up in 64 bits.
"""
