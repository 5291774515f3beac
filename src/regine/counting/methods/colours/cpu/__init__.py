"""The colour split on a CPU.

bands      counts a unit, a band of cells at a time
schedule   finds the tables that share a list, or a tree
tables     runs the kernels below, in one thread's memory
lists      lists a colour's placements in the even columns
tree       backtracks in the odd columns, as far as the last four rows
sifting    drops the members of a list that a queen of the tree rules out
endings    lists the placements in those four rows
planes     turns what is left of a list into bit planes
dense      tallies the planes by counting bits
sparse     tallies them by visiting bits
products   multiplies the two colours' tables
"""
