"""Counting by square colour. docs/colours.md explains it, in the order of these files:

plain      the whole idea, in plain Python
units      numbered units
layouts    a unit's row sets and column sets, with the weights that symmetry gives them
cpu/       counts a unit on a CPU
gpu/       counts the same unit on a GPU
"""
