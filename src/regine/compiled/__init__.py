"""The tools that every kernel is built with. Every module here but `cache` loads Numba."""
