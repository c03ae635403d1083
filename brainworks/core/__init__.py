"""Kernel decorators, typed records, vectors and random numbers."""
