"""Counting by joining half boards. docs/algorithms.md explains it, in the order of these files:

units      numbered units
shares     the symmetry weights of the solutions in a unit
tiles      turns a unit into quadrants and jobs
corners    lays the board out as four quadrants
quadrants  lists the placements in each quadrant
halves     makes half boards from quadrants
sieve      sorts out the pairs of halves that are worth testing
block      tests them, 512 at a time
"""
