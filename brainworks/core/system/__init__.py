"""Memory limits, worker processes and progress bars."""
