"""Counting by square colour. docs/colours.md explains it, in the order of these files:

plain      the whole idea, in plain Python
units      numbered units
layouts    a unit's row sets and column sets, with the weights that symmetry gives them
bands      counts a unit, a band of cells at a time
schedule   finds the tables that share a list, or a tree
tables     runs the kernels below, in one thread's memory
lists      lists a colour's placements in the even columns
tree       backtracks in the odd columns, as far as the last four rows
endings    lists the placements in those four rows
planes     turns what is left of a list into bit planes
dense      tallies the planes by counting bits
sparse     tallies them by visiting bits
products   multiplies the two colours' tables
"""
