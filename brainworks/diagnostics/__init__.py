"""Measurements and checks of the implementation. Only the command line imports these."""
