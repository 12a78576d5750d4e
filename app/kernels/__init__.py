"""Compiling, calling and threading kernels. Nothing else touches numba's internals."""
