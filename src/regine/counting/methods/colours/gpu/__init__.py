"""The colour split on a GPU. docs/gpu.md explains it.

cards       opens and tries every card, and lends their streams to the threads that count units
trial       compares a card's results with plain Python
bands       counts a unit, a band of cells at a time
lines       describes one colour's tables to the kernel, and sizes its launches
cuda        every call to CuPy
colours.cu  the kernels
"""
