"""Compiling kernels with Numba, and the types that they work on."""
