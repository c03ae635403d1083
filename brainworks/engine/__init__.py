"""A batch of worlds: the tick loop, threads, reset and snapshots."""
