"""The rules of the puzzle: attacks, open squares, symmetry, and plain backtracking."""
