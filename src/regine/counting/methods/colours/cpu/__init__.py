"""The colour split on a CPU.

Write a set of columns as (x, y), its even and its odd columns. A colour's queens in the even
columns and those in the odd ones share only diagonals. `bands` counts a unit, up to 256 x at a
time. Each x has a lane in its band. `tables` runs the kernels in one thread's memory:

- `lists` lists all placements in the even columns, as words of diagonals, grouped by x.
- `tree` backtracks in the odd columns, central rows first, and stops four rows short. `sifting`
  keeps what still fits of the list at each queen, which is a third or less.
- `endings` lists the placements in those last four rows once, and sifts them too. `schedule` finds
  the tables that can share a list, or a whole tree.
- `planes` transposes what is left of the list at a leaf into a bit plane for each square. Three
  ANDs then try an ending on 256 members.
- `dense` and `sparse` add the members that fit to the cells. The first suits a colour with few of
  the queens, where many fit. The second suits a crowded colour, where nearly all are dead ends.
- `products` multiplies the two colours' tables. Cells have 16 bits and stop at 65,535. If any gets
  there, as a few do at n = 32, the band is made again from parts of its lists and added up in 64
  bits.
"""
