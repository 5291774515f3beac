"""The tools that every kernel is built with. Importing them loads Numba.

The rules for writing a kernel:

- `@kernel` marks a function that Python calls, and `@subroutine` or `@inlined` one that only
  kernels call. They release the GIL and allocate nothing: the caller owns the buffers, and sizes
  them from the data.
- Give each module or package of kernels a `@trial`, which compares them with plain Python, and call
  it before them. Only a trial caches kernels, and only for the argument types that it passes them.
- The cache key covers every file that imports from `regine.compiled`. A constant that a kernel uses
  must live in such a file, or an edit to it would run stale code.
- Use explicit stacks. A cached recursive kernel can crash the next process.
- Keep masks signed. Numba makes a float of a value that is signed on one path and unsigned on
  another.
- Python cannot interrupt a kernel. Return every few milliseconds, or poll a `Stop` with
  `is_raised`.
- An x86 instruction needs a generic twin, chosen by `Emitter.cpu_has`. The tests run under
  NUMBA_CPU_NAME=generic and NUMBA_BOUNDSCHECK=1, which checks vector loads and stores too.
- A new vector operation needs a test in tests/compiled. Run .ci/arm after any change.

A word is 64 bits, `Lanes` are eight words, a `Strip` is 32 bytes, and a `Slab` is 32 words.
"""
