"""Memory limits, worker processes, signals, imports, standard output and progress bars."""
