"""Our changes to Numba's compiler, for the one version of it that they know."""
