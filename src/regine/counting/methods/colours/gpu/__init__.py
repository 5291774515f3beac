"""The colour split on a GPU.

One block of threads makes one line of a table, which is the cells of every y for one x. The line
stays in shared memory, so a placement costs one atomic addition there. The block backtracks through
the rows of the even columns, and then through those of the odd columns.

Nearly all of the tree is in its last rows, where a node has only about two children. Each of those
rows has a pile of nodes, which a warp works on only when it can give a node to each of its 32
threads.

A second kernel multiplies the two colours' lines, with the same weights as on the CPU. Cells have
32 bits, and the products of a band are added in 64 bits. Those sums cannot overflow while every
cell is below 2**21, which a third kernel checks.

cards       opens and tries every card, and lends their streams to the threads that count units
tuning      times a few shapes of launch, and keeps the quickest
trial       compares a card's results with plain Python
bands       counts a unit, a band of cells at a time
lines       describes one colour's tables to the kernel, and estimates their cost
cuda        every call to CuPy
colours.cu  the kernels
"""
